package html

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

type findings struct {
	List       []finding       `json:"findings"`
	Rules      map[string]rule `json:"rules"`
	Targets    []string        `json:"targets"`
	Ignored    int             `json:"ignored"`
	Baselined  int             `json:"baselined"`
	Checklists []checklist     `json:"checklists"`
	Fixes      []fix           `json:"fixes"`
}

type checklist struct {
	Name  string      `json:"name"`
	AsOf  string      `json:"as_of"`
	Items []criterion `json:"items"`
}

type criterion struct {
	Text   string      `json:"text"`
	Status lint.Status `json:"status"`
	// Reason says why a criterion whose rules found nothing is still open.
	Reason string   `json:"reason,omitempty"`
	Rules  []string `json:"rules"`
	Tools  []int    `json:"tools"`
}

type rule struct {
	Summary string `json:"summary"`
	Why     string `json:"why"`
}

type finding struct {
	Rule     string        `json:"rule,omitempty"`
	Severity lint.Severity `json:"severity"`
	Message  string        `json:"message"`
	Help     string        `json:"help,omitempty"`
	// Place is file:line, if the finding is in a file.
	Place string `json:"place,omitempty"`
	// Pointer leads to the subschema that the finding means, if it means one.
	Pointer string `json:"pointer,omitempty"`
	// Notes is set if the finding is a language model's.
	Notes *lint.Reading `json:"notes,omitzero"`
	// Fixes holds places in the table of fixes.
	Fixes []int `json:"fixes,omitempty"`
	// Server is set in a finding about a server and none of its tools.
	Server *int  `json:"server,omitzero"`
	Tools  []int `json:"tools,omitempty"`
	// Folded holds what a finding about many tools says of each. Their Help is left out where it is this one's.
	Folded []finding `json:"folded,omitempty"`
}

func newFindings(result *lint.Result, servers map[string]int, tools toolFinder) findings {
	all := findings{
		Rules: map[string]rule{}, Targets: result.Targets, Ignored: result.Ignored, Baselined: result.Baselined,
	}
	files := fileNames{}
	fixes := newFixTable(result.Findings, files)
	all.Fixes = fixes.list
	convert := func(f *lint.Finding) finding {
		return finding{
			Severity: f.Severity, Message: messageOf(f), Help: term.Cut(f.Help, longestMessage), Notes: notesOf(f),
			Place: files.place(f.Place), Pointer: subschemaOf(f), Fixes: fixes.of(f), Tools: tools.of(f),
		}
	}
	describe := func(id string) {
		if _, known := all.Rules[id]; !known {
			doc := result.Rules.Lookup(id).Doc
			all.Rules[id] = rule{doc.Summary, doc.Why}
		}
	}
	for _, f := range result.Findings {
		describe(f.Rule)
		shown := convert(f)
		shown.Rule = f.Rule
		for _, part := range f.Folded {
			one := convert(part)
			if one.Help == shown.Help {
				one.Help = ""
			}
			shown.Folded = append(shown.Folded, one)
		}
		server, found := servers[f.Server]
		if found && shown.Tools == nil {
			shown.Server = &server
		}
		all.List = append(all.List, shown)
	}
	for _, list := range result.Checklists {
		all.Checklists = append(all.Checklists, newChecklist(list, tools))
		for _, item := range list.Items {
			for _, id := range item.Rules {
				describe(id)
			}
		}
	}
	return all
}

// messageOf leaves out the credit to a model, which the page shows apart with the quotation.
func messageOf(f *lint.Finding) string {
	message := f.Message
	if f.Notes != nil {
		message, _, _ = strings.Cut(message, " (read by "+f.Notes.Model)
	}
	return term.Cut(message, longestMessage)
}

func notesOf(f *lint.Finding) *lint.Reading {
	if f.Notes == nil {
		return nil
	}
	return &lint.Reading{Model: term.Cut(f.Notes.Model, longestName), Quote: term.Cut(f.Notes.Quote, longestMessage)}
}

func subschemaOf(f *lint.Finding) string {
	if strings.Count(f.Pointer, "/") < 2 || strings.HasPrefix(f.Pointer, "/annotations/") {
		return ""
	}
	return term.Cut(f.Pointer, longestName)
}

func newChecklist(list lint.Checklist, tools toolFinder) checklist {
	numbers := map[string]int{}
	for tool, number := range tools {
		numbers[tool.ID] = max(numbers[tool.ID], number)
	}
	shown := checklist{Name: list.Name, AsOf: list.AsOf}
	for _, item := range list.Items {
		c := criterion{Text: item.Text, Status: item.Status, Reason: item.Reason, Rules: item.Rules}
		for _, id := range item.Tools {
			if number, isTool := numbers[id]; isTool {
				c.Tools = append(c.Tools, number)
			}
		}
		shown.Items = append(shown.Items, c)
	}
	return shown
}

// fileNames remembers how each file is shown.
type fileNames map[string]string

func (names fileNames) place(at lint.Place) string {
	if at.Live || at.File == "" || at.File == "<stdin>" {
		return ""
	}
	return names.line(at.File, at.Line)
}

// line gives the file alone for line 0.
func (names fileNames) line(file string, line int) string {
	if names[file] == "" {
		names[file] = portableName(file)
	}
	if line == 0 {
		return names[file]
	}
	return names[file] + ":" + strconv.Itoa(line)
}

// portableName is a file's path in its repository, or else its name alone. Neither depends on the working directory.
func portableName(file string) string {
	root := realpath.Repository(file)
	if root != "" {
		if path, err := filepath.Rel(root, realpath.Of(file)); err == nil && filepath.IsLocal(path) {
			return filepath.ToSlash(path)
		}
	}
	return filepath.Base(file)
}

// toolFinder gives each tool's number in the page.
type toolFinder map[*catalog.Tool]int

func newToolFinder(tools []tokencount.Tool) toolFinder {
	finder := toolFinder{}
	for i, t := range tools {
		finder[t.Source] = i
	}
	return finder
}

// of returns each tool of a finding once.
func (finder toolFinder) of(f *lint.Finding) []int {
	var numbers []int
	seen := map[int]bool{}
	for _, place := range append([]lint.Place{f.Place}, f.Related...) {
		number, found := finder[place.Subject()]
		if found && !seen[number] {
			numbers, seen[number] = append(numbers, number), true
		}
	}
	return numbers
}
