// Package secret tells which of the values that a server is given may be shown, and masks the rest.
//
// A name cannot say that a value is secret, since people call a token anything. So every value is one unless its
// shape, with its name, is plainly harmless.
package secret

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/text/words"
)

const (
	credentialWords = " key keys pat pass pw pwd pin auth authorization bearer cookie credential credentials sig " +
		"signature dsn salt session private webhook connection license jwt tokens secrets "
	// settingWords end the names of values that choose among things, and prove nothing about who is asking.
	settingWords = " level mode env environment region zone format transport type locale lang language tz " +
		"timezone host hostname port version agent accept model dir directory path root file name " +
		"bucket project namespace org organization owner repository repo workspace database schema " +
		"table branch ref term encoding toolsets tools features timeout limit size profile context " +
		"package "
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	smallValue = lazyPattern(`^(?i:true|false|yes|no|on|off|\d{1,5})$`)
	// settingValue is words and numbers, as in us-east-1, text/plain and Europe/Oslo.
	settingValue = lazyPattern(`^[\pL\d][\pL\d ,._/+*-]*(:\d+)?$`)
	filePath     = lazyPattern(`^(\.\.?$|(\.\.?|~|[A-Za-z]:)?[/\\][^=@\n]*$)`)
	// plainStep is a part of a URL's path such as mcp, v1beta or open-data.
	plainStep = lazyPattern(
		`^(|v?\d{1,4}([.-]\d{1,2}){0,2}[a-z]{0,7}\d?|[A-Za-z][a-z]{0,14}\d?([._-][a-z]{1,14}){0,2})$`,
	)
)

func listed(list, word string) bool { return strings.Contains(list, " "+word+" ") }

// Suspect reports whether a word of the name of a variable, header or flag speaks of a credential.
func Suspect(name string) bool {
	return slices.ContainsFunc(words.Split(name), func(word string) bool {
		word = strings.TrimRightFunc(word, unicode.IsDigit)
		return listed(credentialWords, word) ||
			slices.ContainsFunc([]string{"token", "secret", "password", "passwd", "passphrase", "apikey"},
				func(end string) bool { return strings.HasSuffix(word, end) })
	})
}

func namesSetting(name string) bool {
	parts := words.Split(name)
	return len(parts) > 0 && listed(settingWords, parts[len(parts)-1])
}

// looksRandom reports whether text has a run of letters and digits that is no word, as generated tokens do.
func looksRandom(text string) bool {
	runs := strings.FieldsFunc(
		text,
		func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) },
	)
	return slices.ContainsFunc(runs, func(run string) bool {
		mixed := strings.ContainsFunc(run, unicode.IsDigit) && strings.ContainsFunc(run, unicode.IsLetter)
		return len(run) >= 28 || len(run) >= 12 && mixed || len(run) >= 8 && 3*turns(run) >= len(run)
	})
}

// turns counts the places where a run goes from a small letter to a capital, or between letters and digits.
func turns(run string) (count int) {
	for i := 1; i < len(run); i++ {
		before, here := rune(run[i-1]), rune(run[i])
		if unicode.IsDigit(before) != unicode.IsDigit(here) || unicode.IsLower(before) && unicode.IsUpper(here) {
			count++
		}
	}
	return count
}

// isPath takes a random name for a file's only if the file is there, since a key in base64 may start with a slash.
func isPath(value string) bool {
	if !filePath().MatchString(value) {
		return false
	}
	if !looksRandom(value) {
		return true
	}
	_, err := os.Stat(filepath.SplitList(value)[0])
	return err == nil
}

// Harmless reports whether the value of a variable, header or flag may be shown and committed.
func Harmless(name, value string) bool {
	switch {
	case namesCredential(name):
		return false
	case strings.Contains(value, "://"):
		return !Suspect(name) && HarmlessURL(value)
	case smallValue().MatchString(value), isPath(value):
		return true
	}
	return namesSetting(name) && settingValue().MatchString(value) && !looksRandom(value)
}

// HarmlessURL reports whether an address has no user, and nothing but plain words and settings after its host.
func HarmlessURL(text string) bool {
	address, err := url.Parse(text)
	if err != nil || address.Opaque != "" || address.Fragment != "" || strings.ContainsAny(text, "; ") {
		return false
	}
	if password, given := address.User.Password(); password != "" || !given && address.User.Username() != "" {
		return false
	}
	for name, values := range address.Query() {
		if looksRandom(name) ||
			slices.ContainsFunc(values, func(value string) bool { return value != "" && !Harmless(name, value) }) {
			return false
		}
	}
	if address.Host == "" {
		return isPath(address.Path)
	}
	return !slices.ContainsFunc(
		strings.Split(address.Path, "/"),
		func(step string) bool { return !plainStep().MatchString(step) },
	)
}
