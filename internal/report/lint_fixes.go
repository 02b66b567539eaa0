package report

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/splice"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/project/fix"
	"github.com/toolcrib/toolcrib/internal/source/repo"
)

// firstFix returns the one of a finding's fixes that takes the least to make, or nil if none can be acted on.
func firstFix(f *lint.Finding) *lint.Fix {
	for _, usable := range []func(*lint.Fix) bool{
		func(fix *lint.Fix) bool { return len(fix.Edits) > 0 && fix.Safe },
		func(fix *lint.Fix) bool { return len(fix.Edits) > 0 },
		func(fix *lint.Fix) bool { return fix.Paste != "" || fix.InSource },
	} {
		i := slices.IndexFunc(f.Fixes, usable)
		if i >= 0 {
			return f.Fixes[i]
		}
	}
	return nil
}

func fixAdvice(fix *lint.Fix, f *lint.Finding) string {
	what := fix.Message
	if fix.Tool != f.Tool || len(f.Fixes) > 1 {
		what = "for " + term.Cut(fix.Tool, longestName) + ", " + what
	}
	switch {
	case fix.InSource:
		return "the source has the fix already; build the server, or pull its snapshot, again"
	case len(fix.Edits) == 0:
		return what + ", by hand:"
	case fix.Safe:
		return what + " (--fix)"
	}
	return what + " (--fix --unsafe-fixes)"
}

// availableFixes counts the fixes that can be made. One finding may have a fix for each of many tools.
func availableFixes(r *lint.Result) (safe, unsafe int) {
	for _, finding := range r.Findings {
		for _, fix := range finding.Fixes {
			switch {
			case len(fix.Edits) == 0:
			case fix.Safe:
				safe++
			default:
				unsafe++
			}
		}
	}
	return safe, unsafe
}

func countFixes(n int) string {
	if n == 1 {
		return "1 fix"
	}
	return term.Number(n) + " fixes"
}

// fixableText is empty, or a sentence with a space before it.
func fixableText(r *lint.Result) string {
	safe, unsafe := availableFixes(r)
	switch {
	case safe > 0 && unsafe > 0:
		return fmt.Sprintf(" --fix makes %s, and %s more with --unsafe-fixes.", countFixes(safe), term.Number(unsafe))
	case safe > 0:
		return fmt.Sprintf(" --fix makes %s.", countFixes(safe))
	case unsafe > 0:
		return fmt.Sprintf(" --fix --unsafe-fixes makes %s.", countFixes(unsafe))
	}
	return ""
}

func fixesInFiles(plan *fix.Plan) string {
	paths := make([]string, len(plan.Files))
	for i, file := range plan.Files {
		paths[i] = file.Path
	}
	return countFixes(plan.Left.Fixed) + " in " + term.List(paths, mostNamed)
}

// FixOutcome says what was written, and what is now out of date.
func FixOutcome(plan *fix.Plan) (lines []string) {
	if len(plan.Files) > 0 {
		lines = append(lines, "Made "+fixesInFiles(plan)+".")
	}
	if len(plan.Behind) > 0 {
		lines = append(lines,
			"The source of "+term.List(plan.Behind, mostNamed)+
				" has changed: build it again, and pull any snapshot of it.")
	}
	return lines
}

// PreviewOutcome says what would be written.
func PreviewOutcome(plan *fix.Plan) string {
	text := "Nothing to fix."
	if len(plan.Files) > 0 {
		text = "Would make " + fixesInFiles(plan) + "."
	}
	_, unsafe := availableFixes(plan.Left)
	if unsafe > 0 {
		text += " --unsafe-fixes adds " + countFixes(unsafe) + "."
	}
	return text
}

// FixPlan writes the changes to files as a unified diff, in text or JSON.
func FixPlan(w io.Writer, format string, plan *fix.Plan, colours term.Palette) error {
	type change struct {
		File string `json:"file"`
		Diff string `json:"diff"`
	}
	var changes []change
	var text strings.Builder
	for _, file := range plan.Files {
		diff := splice.Unified(strings.TrimPrefix(filepath.ToSlash(file.Path), "/"), file.Before, file.After)
		changes = append(changes, change{file.Path, diff})
		for line := range strings.Lines(diff) {
			text.WriteString(diffLine(line, colours))
		}
	}
	if format == "json" {
		return JSON(w, struct {
			Fixes int      `json:"fixes"`
			Files []change `json:"files"`
		}{plan.Left.Fixed, changes})
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// diffLine keeps tabs and line ends, which a patch needs, and escapes what else a terminal or a CI runner would act on.
func diffLine(line string, colours term.Palette) string {
	content := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	parts := strings.Split(content, "\t")
	for i, part := range parts {
		parts[i] = term.Line(part)
	}
	safe := term.Lead(strings.Join(parts, "\t"))
	paint := map[byte]func(string) string{'+': colours.Green, '-': colours.Red, '@': colours.Cyan}[line[0]]
	if paint != nil {
		safe = paint(safe)
	}
	return safe + line[len(content):]
}

type sarifFix struct {
	Description sarifText      `json:"description"`
	Changes     []*sarifChange `json:"artifactChanges"`
	Properties  struct {
		Safe bool `json:"safe"`
	} `json:"properties"`
}

type sarifChange struct {
	Artifact     sarifArtifact      `json:"artifactLocation"`
	Replacements []sarifReplacement `json:"replacements"`
}

type sarifReplacement struct {
	Deleted  sarifRegion `json:"deletedRegion"`
	Inserted sarifText   `json:"insertedContent"`
}

// sarifFixes joins the safe fixes of a finding, and the others, since SARIF's fixes are alternatives.
func sarifFixes(f *lint.Finding, paths *repo.Paths) (fixes []sarifFix) {
	for _, safe := range []bool{true, false} {
		var batch lint.Batch
		for _, fix := range f.Fixes {
			if fix.Safe == safe && len(fix.Edits) > 0 {
				batch.Add(fix)
			}
		}
		if len(batch.Fixes) == 0 {
			continue
		}
		described := make([]string, len(batch.Fixes))
		for i, fix := range batch.Fixes {
			described[i] = fix.Tool + ": " + fix.Message
		}
		fix := sarifFix{
			Description: sarifMessage(term.Cut(term.List(described, mostNamed), longestMessage)),
			Changes:     sarifChanges(batch.Edits, paths),
		}
		fix.Properties.Safe = safe
		fixes = append(fixes, fix)
	}
	return fixes
}

func sarifChanges(edits []lint.Edit, paths *repo.Paths) (changes []*sarifChange) {
	slices.SortStableFunc(edits, func(a, b lint.Edit) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Bytes.Start-b.Bytes.Start)
	})
	for i, edit := range edits {
		if i == 0 || edit.File != edits[i-1].File {
			changes = append(changes, &sarifChange{Artifact: sarifFile(edit.File, paths)})
		}
		change := changes[len(changes)-1]
		deleted := sarifRegion{edit.Line, edit.Column, edit.EndLine, edit.EndColumn}
		change.Replacements = append(change.Replacements, sarifReplacement{deleted, sarifText{Text: edit.Text}})
	}
	return changes
}
