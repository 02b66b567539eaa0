package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/source/repo"
)

func init() { registerLintFormat("junit", lintJUnit) }

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Skipped int         `xml:"skipped,attr"`
	Cases   []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// lintJUnit writes a suite for each server and a case for each finding, which fails if the finding fails the run.
func lintJUnit(w io.Writer, result *lint.Result, options Options) error {
	paths := repo.NewPaths(".")
	suites := map[string]*junitSuite{}
	uses := map[string]int{}
	for _, f := range result.Findings {
		server := cmp.Or(f.Server, "catalog")
		if suites[server] == nil {
			suites[server] = &junitSuite{junitCounts: junitCounts{Name: server}}
		}
		// CI systems keep only one of the cases that share a name.
		name := term.Line(f.Rule + " " + subject(f.Place) + " " + cmp.Or(f.Pointer, f.Detail))
		uses[name]++
		if uses[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, uses[name])
		}
		suites[server].add(name, f, f.Fails(options.FailOn), paths)
	}
	if len(suites) == 0 {
		// A report with no case in it counts as a failure in some CI systems.
		suites[""] = &junitSuite{
			junitCounts: junitCounts{Name: "catalog"}, Cases: []junitCase{{Name: "no findings", Class: "catalog"}},
		}
	}
	all := junitReport{junitCounts: junitCounts{Name: "toolcrib lint"}}
	for _, server := range slices.Sorted(maps.Keys(suites)) {
		suite := suites[server]
		suite.Tests = len(suite.Cases)
		all.Suites = append(all.Suites, suite)
		all.Tests = all.Tests + suite.Tests
		all.Failures = all.Failures + suite.Failures
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}

func (s *junitSuite) add(name string, f *lint.Finding, fails bool, paths *repo.Paths) {
	test := junitCase{Name: name, Class: s.Name}
	lines := explanation(f)
	outcome := &junitOutcome{Message: term.Line(string(f.Severity) + ": " + lines[0])}
	if onDisk(f.Position, f.Live) {
		path, _ := paths.Relative(f.File)
		test.File = term.Line(path)
		test.Line = f.Line
		lines = append(lines, "At: "+fileAndLine(f.Place, paths))
	}
	outcome.Text = plainLines(lines)
	if fails {
		outcome.Type, test.Failure = f.Rule, outcome
		s.Failures++
	} else {
		test.Skipped = outcome
		s.Skipped++
	}
	s.Cases = append(s.Cases, test)
}
