package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/project/config"
)

func readPages(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("../../docs/*/*.md")
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md", "../../docs/README.md") {
		if path, err = filepath.Abs(path); err != nil {
			t.Fatal(err)
		}
		if pages[path], err = document.ReadText(path); err != nil {
			t.Fatal(err)
		}
	}
	return pages
}

func codeBlocks(page, language string) []string {
	var blocks []string
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// shellWords splits a command of the docs, which quotes simply.
func shellWords(command string) []string {
	command, _, _ = strings.Cut(command, " # ")
	words := regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`).FindAllString(command, -1)
	for i, word := range words {
		if word[0] == '"' || word[0] == '\'' {
			words[i] = word[1 : len(word)-1]
		}
	}
	return words
}

// fitsShown compares output with what a page shows, in which a line "..." stands for any lines.
func fitsShown(output, shown string) bool {
	pattern := regexp.MustCompile(`(?m)^ *\\\.\\\.\\\.\n`).ReplaceAllLiteralString(regexp.QuoteMeta(shown), `(?:.*\n)*?`)
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(output)
}

// TestDocsShowRealOutput runs the console blocks of each page, in order, beside a copy of examples.
func TestDocsShowRealOutput(t *testing.T) {
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	for path, page := range readPages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := os.CopyFS("examples", os.DirFS(examples)); err != nil {
				t.Fatal(err)
			}
			updated := page
			for _, block := range codeBlocks(page, "console") {
				for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(block, -1)[1:] {
					updated = strings.Replace(updated, "$ "+step, "$ "+replay(t, step), 1)
				}
			}
			if updated != page {
				if err := os.WriteFile(path, []byte(updated), 0o666); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

// replay runs a step's command and returns the step, with -update as it should read.
func replay(t *testing.T, step string) string {
	command, shown, _ := strings.Cut(step, "\n")
	var output bytes.Buffer
	switch words := shellWords(command); words[0] {
	case "toolcrib":
		run(words[1:], strings.NewReader(""), &output, &output)
	case "cd":
		t.Chdir(words[1])
	default:
		t.Fatalf("a console block may run only toolcrib and cd, not: %s", command)
	}
	switch {
	case fitsShown(output.String(), shown):
	case *update && !strings.Contains(shown, "...\n"):
		return command + "\n" + output.String()
	default:
		t.Errorf("$ %s\nprints:\n%s\nbut the page shows:\n%s\nrun make generate, or edit a block that has ... by hand", command, &output, shown)
	}
	return step
}

// TestDocsUseRealFlags parses the commands that cannot run in a test, such as those that need a server.
func TestDocsUseRealFlags(t *testing.T) {
	for path, page := range readPages(t) {
		for _, block := range codeBlocks(page, "(?:sh|yaml)") {
			for _, command := range regexp.MustCompile(`(?m)(?:^ *|\| |run: )toolcrib ([^|>\n]*)`).FindAllStringSubmatch(strings.ReplaceAll(block, "\\\n", " "), -1) {
				cmd, args, err := newRootCommand(&app{}).Find(shellWords(command[1]))
				if err == nil && cmd.HasParent() {
					err = cmd.ParseFlags(args)
				} else if err == nil && !strings.HasPrefix(command[1], "completion") && !strings.HasPrefix(command[1], "--") {
					t.Errorf("%s: no such command: %s", filepath.Base(path), command[0])
				}
				if err != nil {
					t.Errorf("%s: %s: %v", filepath.Base(path), command[0], err)
				}
			}
		}
	}
}

// TestDocsShowValidConfigs reads each YAML block that starts with a key of toolcrib.yaml.
func TestDocsShowValidConfigs(t *testing.T) {
	keys := []string{"servers", "targets", "hosts", "rules", "ignore", "baseline", "budgets", "require", "roles", "routes", "verbs", "queries", "diff"}
	for path, page := range readPages(t) {
		for _, block := range codeBlocks(page, "yaml") {
			file, err := document.ParseText(config.FileName, block)
			if err != nil {
				t.Errorf("%s: %v in\n%s", filepath.Base(path), err, block)
				continue
			}
			members := file.Roots[0].Members()
			if len(members) == 0 || !slices.Contains(keys, members[0].Key) && !strings.Contains(block, "match:") {
				continue
			}
			if _, err := config.Parse(file); err != nil {
				t.Errorf("%s: %v in\n%s", filepath.Base(path), err, block)
			}
		}
	}
}

func TestDocsLinksLeadSomewhere(t *testing.T) {
	pages := readPages(t)
	for path, page := range pages {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(page, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			heading := regexp.MustCompile(`(?mi)^#+ \W*` + strings.ReplaceAll(regexp.QuoteMeta(link[2]), "-", `\W+`) + `\W*$`)
			if _, err := os.Stat(target); err != nil || link[2] != "" && !heading.MatchString(pages[target]) {
				t.Errorf("%s: dead link %s", filepath.Base(path), link[0])
			}
		}
	}
}

func TestRulesPageIsCurrent(t *testing.T) {
	var want bytes.Buffer
	if status := run([]string{"rules", "--format", "markdown"}, nil, &want, &want); status != exitPassed {
		t.Fatal(want.String())
	}
	checkGeneratedPage(t, "../../docs/reference/rules.md", want.Bytes())
}

// checkGeneratedPage fails if the page differs from want. With -update it rewrites the page.
func checkGeneratedPage(t *testing.T, path string, want []byte) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, want, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if have, err := os.ReadFile(path); err != nil || !bytes.Equal(have, want) {
		t.Errorf("%s is stale; run make generate", path)
	}
}
