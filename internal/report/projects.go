package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// A ProjectReview is the review of one project in a folder of several.
type ProjectReview struct {
	Dir string
	*project.Review
}

// A ProjectAudit is the token audit of one project in a folder of several.
type ProjectAudit struct {
	Dir   string
	Audit *tokencount.Audit
	// Stale is as in TokenOptions.
	Stale bool
}

// projectJSON is one project's own report, with its directory.
type projectJSON[T any] struct {
	Project string `json:"project"`
	Report  T      `json:",embed"` //nolint:staticcheck // It does not know this option of the json/v2 package.
}

type projectsJSON[T any] struct {
	Passed   bool             `json:"passed"`
	Projects []projectJSON[T] `json:"projects"`
}

// Reviews is Review for several projects.
func Reviews(w io.Writer, format string, reviews []ProjectReview, options Options) error {
	all := &lint.Result{}
	body := projectsJSON[reviewJSON]{}
	var failed []string
	for _, one := range reviews {
		all.Add(one.All, one.FailOn)
		body.Projects = append(body.Projects, projectJSON[reviewJSON]{one.Dir, review{one.Review}.asJSON()})
		if one.Fails() {
			failed = append(failed, one.Dir)
		}
	}
	body.Passed = len(failed) == 0
	switch format {
	case "sarif":
		return lintSARIF(w, all, options)
	case "json":
		return JSON(w, body)
	}
	var text strings.Builder
	if format == "markdown" {
		text.WriteString("# toolcrib: " + projectsVerdict(len(reviews), failed, markdownText) + "\n")
		for _, one := range reviews {
			share := tableLimit(options.All) / len(reviews)
			text.WriteString("\n" + review{one.Review}.markdown(markdownText(one.Dir), share))
		}
	} else {
		for _, one := range reviews {
			text.WriteString(projectHeading(one.Dir, options.Palette))
			if err := Review(&text, format, one.Review, options); err != nil {
				return err
			}
			text.WriteString("\n")
		}
		text.WriteString(options.Palette.Bold(projectsVerdict(len(reviews), failed, term.Line)) + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// Audits is Tokens for several projects. They are not added up, since each may count for another model.
func Audits(w io.Writer, format string, audits []ProjectAudit, options TokenOptions) error {
	body := projectsJSON[auditJSON]{}
	var failed []string
	for _, one := range audits {
		own := newAuditJSON(one.Audit, one.Stale)
		body.Projects = append(body.Projects, projectJSON[auditJSON]{one.Dir, own})
		if !own.Passed {
			failed = append(failed, one.Dir)
		}
	}
	body.Passed = len(failed) == 0
	switch format {
	case "json":
		return JSON(w, body)
	case "csv":
		rows := [][]string{append(tokenColumns(), "project")}
		for _, one := range audits {
			for _, row := range tokenRows(one.Audit) {
				rows = append(rows, append(row, csvText(one.Dir)))
			}
		}
		return csv.NewWriter(w).WriteAll(rows)
	}
	var text strings.Builder
	safe := term.Line
	for _, one := range audits {
		heading := projectHeading(one.Dir, options.Palette)
		if format == "markdown" {
			safe = markdownText
			heading = "# " + safe(one.Dir) + "\n\n"
		}
		text.WriteString(heading)
		options.Stale = one.Stale
		if err := Tokens(&text, format, one.Audit, options); err != nil {
			return err
		}
		text.WriteString("\n")
	}
	_, err := io.WriteString(w, text.String()+projectsVerdict(len(audits), failed, safe)+"\n")
	return err
}

func projectHeading(dir string, colours term.Palette) string {
	return colours.Bold("Project "+term.Line(dir)) + "\n"
}

func projectsVerdict(count int, failed []string, safe func(string) string) string {
	if len(failed) == 0 {
		return term.Count(count, "project") + " passed."
	}
	return fmt.Sprintf("%d of %s failed: %s.", len(failed), term.Count(count, "project"), safe(term.List(failed, 10)))
}
