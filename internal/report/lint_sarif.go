package report

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/project/stale"
	"github.com/toolcrib/toolcrib/internal/source/repo"
)

func init() { registerLintFormat("sarif", lintSARIF) }

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	homePage    = "https://github.com/toolcrib/toolcrib"
	// GitHub refuses a run with more results than this, and shows no more places of one result.
	mostSARIFResults = 25_000
	mostSARIFPlaces  = 100
	// It also refuses an upload that is larger than this once compressed, and a longer description of a rule.
	mostSARIFBytes          = 10_000_000
	longestSARIFDescription = 1024
)

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	ColumnKind  string            `json:"columnKind"`
	Results     []sarifResult     `json:"results"`
	Invocations []sarifInvocation `json:"invocations,omitempty"`
}

type sarifDriver struct {
	Name           string      `json:"name"`
	Version        string      `json:"version,omitempty"`
	InformationURI string      `json:"informationUri"`
	Rules          []sarifRule `json:"rules"`
}

type sarifRule struct {
	ID               string    `json:"id"`
	ShortDescription sarifText `json:"shortDescription"`
	FullDescription  sarifText `json:"fullDescription"`
	Help             sarifText `json:"help"`
	HelpURI          string    `json:"helpUri"`
	Default          struct {
		Level lint.Severity `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifText struct {
	Text     string `json:"text"`
	Markdown string `json:"markdown,omitempty"`
}

type sarifResult struct {
	RuleID           string            `json:"ruleId"`
	RuleIndex        int               `json:"ruleIndex"`
	Level            lint.Severity     `json:"level"`
	Message          sarifText         `json:"message"`
	Locations        []sarifLocation   `json:"locations"`
	RelatedLocations []sarifLocation   `json:"relatedLocations,omitempty"`
	Fingerprints     map[string]string `json:"partialFingerprints"`
	Fixes            []sarifFix        `json:"fixes,omitempty"`
}

type sarifLocation struct {
	ID       int `json:"id,omitzero"`
	Physical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	} `json:"physicalLocation"`
	Logical []sarifName `json:"logicalLocations"`
	Message sarifText   `json:"message,omitzero"`
}

type sarifArtifact struct {
	URI  string `json:"uri"`
	Base string `json:"uriBaseId,omitempty"`
}

type sarifRegion struct {
	Line      int `json:"startLine"`
	Column    int `json:"startColumn"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn,omitzero"`
}

type sarifName struct {
	Name string `json:"fullyQualifiedName"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications"`
}

type sarifNotification struct {
	Message sarifText `json:"message"`
}

func lintSARIF(w io.Writer, result *lint.Result, options Options) error {
	if options.All {
		return writeSARIF(w, result, len(result.Findings), options)
	}
	for most := mostSARIFResults; ; {
		var text bytes.Buffer
		if err := writeSARIF(&text, result, most, options); err != nil {
			return err
		}
		size := uploadSize(text.Bytes())
		if size <= mostSARIFBytes {
			_, err := text.WriteTo(w)
			return err
		}
		most = min(most, len(result.Findings)) * (mostSARIFBytes / 1000 * 9 / 10) / (size / 1000)
	}
}

// uploadSize spares compressing a text that is small enough as it is.
func uploadSize(text []byte) int {
	if len(text) <= mostSARIFBytes {
		return len(text)
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	// Writing to memory cannot fail.
	_, _ = packer.Write(text)
	_ = packer.Close()
	return packed.Len()
}

func writeSARIF(w io.Writer, result *lint.Result, most int, options Options) error {
	findings := result.Findings
	run := sarifRun{ColumnKind: "unicodeCodePoints"}
	run.Tool.Driver = sarifDriver{Name: "toolcrib", Version: options.Version, InformationURI: homePage}
	ruleIndex := map[string]int{}
	for i, rule := range append(slices.Clone(result.Rules), stale.Rule) {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, describeRule(rule))
		ruleIndex[rule.ID] = i
	}
	if len(findings) > most {
		notice := fmt.Sprintf("These are the worst %d of %d findings; --all writes every one.", most, len(findings))
		run.Invocations = []sarifInvocation{{true, []sarifNotification{{sarifText{Text: notice}}}}}
		findings = worstFirst(findings)[:most]
	}
	paths, uses := repo.NewPaths("."), map[string]int{}
	for _, f := range findings {
		lines := explanation(f)
		lines[0] = subject(f.Place) + ": " + lines[0]
		uses[f.Fingerprint()]++
		fingerprint := fmt.Sprintf("%s:%d", f.Fingerprint(), uses[f.Fingerprint()])
		entry := sarifResult{
			RuleID: f.Rule, RuleIndex: ruleIndex[f.Rule], Level: f.Severity, Message: sarifMessage(lines...),
			Locations: []sarifLocation{sarifPlace(f.Place, paths)}, Fixes: sarifFixes(f, paths),
			// GitHub's upload action adds its own primaryLocationLineHash, and warns about each one that it finds
			// there.
			Fingerprints: map[string]string{"toolcrib/v1": fingerprint},
		}
		for i, place := range f.Related[:min(len(f.Related), mostSARIFPlaces)] {
			related := sarifPlace(place, paths)
			related.ID = i + 1
			related.Message = sarifMessage(subject(place))
			entry.RelatedLocations = append(entry.RelatedLocations, related)
		}
		run.Results = append(run.Results, entry)
	}
	return writeIndented(w, struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}{sarifSchema, "2.1.0", []sarifRun{run}})
}

func describeRule(rule *lint.Rule) sarifRule {
	help := sarifText{Text: rule.Doc.Summary + " " + rule.Doc.Why}
	help.Markdown = help.Text
	for _, example := range ruleExamples(rule.Doc) {
		help.Markdown += fmt.Sprintf("\n\n%s:\n\n```yaml\n%s\n```", example.caption, example.yaml)
	}
	described := sarifRule{
		ID: rule.ID, ShortDescription: sarifText{Text: rule.Doc.Summary}, FullDescription: sarifText{
			Text: term.Cut(rule.Doc.Why, longestSARIFDescription),
		},
		Help: help, HelpURI: homePage + "/blob/main/docs/reference/rules.md#" + rule.ID,
	}
	if rule == stale.Rule {
		described.HelpURI = homePage + "/blob/main/docs/reference/ci.md#stale-snapshots"
	}
	if rule.IsCustom {
		described.Help.Markdown = markdownText(help.Text)
		described.HelpURI = homePage + "/blob/main/docs/reference/lint.md#house-style"
	}
	described.Default.Level = rule.Severity
	return described
}

// sarifMessage keeps untrusted text from forming a link or a placeholder, which SARIF allows even in plain text.
func sarifMessage(lines ...string) sarifText {
	return sarifText{Text: strings.NewReplacer("](", `]\(`, "{", "{{", "}", "}}").Replace(plainLines(lines))}
}

func sarifPlace(place lint.Place, paths *repo.Paths) sarifLocation {
	location := sarifLocation{Logical: []sarifName{{subject(place) + place.Pointer}}}
	physical := &location.Physical
	if !onDisk(place.Position, place.Live) {
		// GitHub requires a file and a region of every result.
		physical.Artifact.URI = url.PathEscape(cmp.Or(place.Server, "catalog"))
		physical.Region = sarifRegion{1, 1, 1, 0}
		return location
	}
	line := max(place.Line, 1)
	physical.Artifact = sarifFile(place.File, paths)
	physical.Region = sarifRegion{line, max(place.Column, 1), max(place.EndLine, line), place.EndColumn}
	return location
}

func sarifFile(file string, paths *repo.Paths) sarifArtifact {
	path, inside := paths.Relative(file)
	if inside {
		return sarifArtifact{(&url.URL{Path: path}).String(), "%SRCROOT%"}
	}
	return sarifArtifact{URI: (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()}
}
