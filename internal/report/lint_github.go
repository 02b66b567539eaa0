package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/source/repo"
)

func init() { registerLintFormat("github", lintGitHub) }

func lintGitHub(w io.Writer, result *lint.Result, _ Options) error {
	commands := newAnnotations()
	commands.addFindings(result.Findings)
	_, err := io.WriteString(w, commands.String()+lintOutcome(result, term.Palette{})+"\n")
	return err
}

// annotations is a list of GitHub Actions workflow commands.
type annotations struct {
	strings.Builder
	paths             *repo.Paths
	message, property *strings.Replacer
}

func newAnnotations() *annotations {
	return &annotations{
		paths:    repo.NewPaths("."),
		message:  strings.NewReplacer("%", "%25", "\n", "%0A"),
		property: strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C"),
	}
}

func (a *annotations) addFindings(findings []*lint.Finding) {
	commands := map[lint.Severity]string{lint.Error: "error", lint.Warning: "warning", lint.Note: "notice"}
	for _, f := range worstFirst(findings) {
		a.add(commands[f.Severity], f.Place, f.Rule, explanation(f))
	}
}

// add names the tool in the message, since a job's log shows nothing else of an annotation.
func (a *annotations) add(command string, place lint.Place, title string, lines []string) {
	lines[0] = subject(place) + ": " + lines[0]
	fmt.Fprintf(a, "::%s %stitle=%s::%s\n", command, a.position(place), title, a.message.Replace(plainLines(lines)))
}

func (a *annotations) position(at lint.Place) string {
	if !onDisk(at.Position, at.Live) {
		return ""
	}
	path, _ := a.paths.Relative(at.File)
	file := "file=" + a.property.Replace(term.Line(path)) + ","
	if at.Line == 0 {
		return file
	}
	// GitHub takes columns only within one line.
	if at.EndLine > at.Line {
		return fmt.Sprintf("%sline=%d,endLine=%d,", file, at.Line, at.EndLine)
	}
	return fmt.Sprintf("%sline=%d,col=%d,", file, at.Line, at.Column)
}
