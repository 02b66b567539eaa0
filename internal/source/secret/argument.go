package secret

import (
	"path/filepath"
	"slices"
	"strings"
)

const version = `(v?\d+(\.\d+){0,2}([-+][a-z][\w.]*)?|latest|next|main|master|beta|stable)`

var (
	// namedArgument is --flag=value, NAME=value or "Header: value".
	namedArgument = lazyPattern(`(?s)^(-*[A-Za-z_][\w.-]*)(=|: |:)([^=/].*|/[^/].*)$`)
	flag          = lazyPattern(`^(--?|--?[A-Za-z][a-z]*\d?(-[a-z]+\d?)*)$`)
	variableName  = lazyPattern(`^[A-Z]+(_[A-Z]+\d?)*(_\d)?$`)
	// packaged is a program, a file, a package or an image, perhaps with its version.
	packaged = lazyPattern(`^@?[\pL_][\pL\d_.,/\\-]*(\[[a-z,-]+\])?` +
		`((@|:|[=>~]=)` + version + `)?(@sha256:[0-9a-f]{64})?$`)
	ports = lazyPattern(`^\d{1,5}([.:]\d{1,5})*$`)
	// wordWithDigits is what most short passwords look like.
	wordWithDigits = lazyPattern(`^[\pL\d_-]*\d[\pL\d_-]*$`)
)

// An Argument is one word of a command, taken apart.
type Argument struct {
	// Prefix is the flag or name that the word starts with, such as --token=, and Value the rest.
	Prefix, Value string
	// Name is what the value is given as, in this word or the one before. It may be empty.
	Name string
	// setting says that the value is that of a variable or header.
	setting bool
	// leading says that the value may name the program or its package.
	leading bool
}

// Arguments takes each word of a command apart.
func Arguments(command []string) []Argument {
	arguments := make([]Argument, len(command))
	plainWords := 0
	for i, word := range command {
		previous := command[max(i-1, 0)]
		if named, ok := namedIn(word, previous); ok {
			arguments[i] = named
			continue
		}
		a := Argument{Value: word, leading: plainWords < 2}
		switch {
		case strings.HasPrefix(word, "-p") && len(word) > 3 && !namesSetting(word):
			// Database clients take a password so.
			a = Argument{Prefix: "-p", Value: word[2:], Name: "password"}
		case strings.HasPrefix(word, "-"):
		case followsPasswordFlag(command, i):
			a.Name = "password"
		case strings.HasPrefix(previous, "-") && !strings.Contains(previous, "="):
			a.Name = previous
			plainWords++
		default:
			plainWords++
		}
		arguments[i] = a
	}
	return arguments
}

// namedIn takes apart a word that holds both a name and a value.
func namedIn(word, previous string) (Argument, bool) {
	parts := namedArgument().FindStringSubmatch(word)
	if parts == nil {
		return Argument{}, false
	}
	name, separator, value := parts[1], parts[2], parts[3]
	isPassedOn := slices.Contains([]string{"-e", "--env", "--header", "-H"}, previous)
	isBareCredential := Suspect(name) && !strings.HasPrefix(previous, "-")
	if separator == ":" && !isPassedOn && !isBareCredential {
		// Such a word is more often an image and its tag.
		return Argument{}, false
	}
	a := Argument{Prefix: name + separator, Value: value, Name: name, setting: !strings.HasPrefix(word, "-")}
	if isPasswordFlag(name) && mayBePassword(value) {
		a.Name = "password"
	}
	return a, true
}

// isPasswordFlag reports whether a flag of one letter is among those that programs use for a password or a key.
func isPasswordFlag(word string) bool { return word == "-p" || word == "-P" || word == "-k" }

func mayBePassword(word string) bool { return !ports().MatchString(word) && !isPath(word) }

func followsPasswordFlag(command []string, i int) bool {
	if i == 0 || !isPasswordFlag(command[i-1]) || !mayBePassword(command[i]) {
		return false
	}
	return !isLauncher(command[:i-1]) || looksRandom(command[i])
}

// isLauncher reports whether the start of a command is only a program that starts others, with its own subcommands
// and flags. A -p that follows names a package, a project or an interpreter.
func isLauncher(start []string) bool {
	if len(start) == 0 {
		return false
	}
	program := strings.TrimSuffix(filepath.Base(start[0]), filepath.Ext(start[0]))
	if !listed(" npx npm pnpm yarn bun bunx uv uvx cargo docker podman conda dotnet ", program) {
		return false
	}
	for i, word := range start[1:] {
		isFlagOrItsValue := strings.HasPrefix(word, "-") || listed(" -p -f ", start[i])
		if !isFlagOrItsValue && !listed(" run exec x dlx tool compose ", word) {
			return false
		}
	}
	return true
}

// Harmless reports whether a value in this argument's place may be shown and committed.
func (a Argument) Harmless(value string) bool {
	named, _, _ := strings.Cut(value, "@sha256:")
	switch {
	case Harmless(a.Name, value):
		return true
	case a.setting, Suspect(a.Name), looksRandom(named):
		return false
	case strings.Contains(value, "://"):
		// A package may come from a repository, at a version.
		address, tag, _ := strings.Cut(value, "@")
		return HarmlessURL(address) && packaged().MatchString("a@"+tag)
	case strings.Contains(value, " "):
		words := Arguments(strings.Fields(value))
		isSecret := func(word Argument) bool { return !word.Harmless(word.Value) }
		return !Suspect(value) && !slices.ContainsFunc(words, isSecret)
	case wordWithDigits().MatchString(value) && !a.leading:
		return flag().MatchString(value) || variableName().MatchString(value) && strings.Contains(value, "_")
	}
	return flag().MatchString(value) || packaged().MatchString(value) || ports().MatchString(value)
}
