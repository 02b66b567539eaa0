package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A part is a folder of catalogs, each a saved tools/list result.
type part struct {
	files []string
	// tools holds each tool under its ID, and byFile those of each of files.
	tools  map[string]tool
	byFile [][]tool
}

type tool struct {
	Name        string          `json:"name"`
	Title       json.RawMessage `json:"title,omitempty"`
	Description json.RawMessage `json:"description,omitempty"`
	InputSchema json.RawMessage `json:"inputSchema,omitempty"`
	Annotations struct {
		ReadOnly *bool `json:"readOnlyHint,omitempty"`
	} `json:"annotations"`
}

func readPart(folder string) (*part, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	p := &part{tools: map[string]tool{}}
	p.files, _ = filepath.Glob(filepath.Join(folder, "*.json"))
	if len(p.files) == 0 {
		return nil, fmt.Errorf("%s has no catalogs; make corpus pulls those of the corpus", folder)
	}
	for _, path := range p.files {
		var list struct{ Tools []tool }
		data, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(data, &list)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		p.byFile = append(p.byFile, list.Tools)
		for _, t := range list.Tools {
			p.tools[serverOf(path)+"/"+t.Name] = t
		}
	}
	return p, nil
}

func serverOf(path string) string { return strings.TrimSuffix(filepath.Base(path), ".json") }

type place struct{ Server, Tool string }

type finding struct {
	place
	Rule, Severity, Pointer, Message, Help string
	Related                                []place
}

// ids returns every tool that the finding is about.
func (f finding) ids() []string {
	var ids []string
	for _, at := range append(slices.Clone(f.Related), f.place) {
		ids = append(ids, at.Server+"/"+at.Tool)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (f finding) identity() string { return fmt.Sprint(f.Rule, f.ids(), f.Pointer) }

func (f finding) String() string {
	return fmt.Sprintf("%s[%s] %s/%s: %s", f.Severity, f.Rule, f.Server, f.Tool, f.Message)
}

// An observation is what one program makes of a part.
type observation struct {
	// findings are the errors and warnings of each server linted alone, and claiming those when every tool claims to be
	// read-only.
	findings, claiming []finding
	// effects holds each tool's inferred effect.
	effects map[string]string
}

// observe gives the program the notes in a folder, unless that is "".
func observe(program string, p *part, notesDir string) (*observation, error) {
	program, err := filepath.Abs(program)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "accuracy")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	r := runner{program: program, dir: scratch}
	seen := &observation{effects: map[string]string{}}
	for i, path := range p.files {
		seen.findings = append(seen.findings, r.lint(path, notesDir)...)
		r.writeClaiming(filepath.Base(path), p.byFile[i])
	}
	seen.claiming = r.lint(".", notesDir)
	var shown struct {
		Tools []struct {
			ID     string
			Effect string `json:"inferred_effect"`
		}
	}
	r.run(new(struct{}), "index", "build", ".", "-o", "all.crib")
	r.run(&shown, "index", "show", "all.crib")
	for _, card := range shown.Tools {
		seen.effects[card.ID] = card.Effect
	}
	return seen, r.err
}

// A runner keeps its first error, and then does nothing.
type runner struct {
	program, dir string
	err          error
}

func (r *runner) writeClaiming(name string, tools []tool) {
	list := struct {
		Tools []tool `json:"tools"`
	}{slices.SortedStableFunc(slices.Values(tools), func(a, b tool) int { return strings.Compare(a.Name, b.Name) })}
	// No bundle can hold one name twice.
	list.Tools = slices.CompactFunc(list.Tools, func(a, b tool) bool { return a.Name == b.Name })
	for i := range list.Tools {
		list.Tools[i].Annotations.ReadOnly = new(true)
	}
	data, err := json.Marshal(list)
	r.err = errors.Join(r.err, err, os.WriteFile(filepath.Join(r.dir, name), data, 0o666))
}

func (r *runner) lint(source, notesDir string) []finding {
	args := []string{"lint", source}
	if notesDir != "" {
		args = append(args, "--notes", notesDir)
	}
	var result struct{ Findings []finding }
	r.run(&result, args...)
	return slices.DeleteFunc(result.Findings, func(f finding) bool { return f.Severity == "note" })
}

func (r *runner) run(result any, args ...string) {
	if r.err != nil {
		return
	}
	var problems bytes.Buffer
	command := exec.Command(r.program, append(args, "--format", "json")...)
	command.Dir, command.Stderr = r.dir, &problems
	output, err := command.Output()
	// Status 1 only says that there are findings.
	if err == nil || command.ProcessState.ExitCode() == 1 {
		err = json.Unmarshal(output, result)
	}
	if err != nil {
		r.err = fmt.Errorf("%s %s: %w\n%s", r.program, strings.Join(args, " "), err, &problems)
	}
}
