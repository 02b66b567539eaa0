package report

import (
	"io"

	"github.com/toolcrib/toolcrib/internal/lint"
)

func init() { registerLintFormat("json", lintJSON) }

type lintSummary struct {
	Servers   int      `json:"servers"`
	Tools     int      `json:"tools"`
	Targets   []string `json:"targets"`
	Errors    int      `json:"errors"`
	Warnings  int      `json:"warnings"`
	Notes     int      `json:"notes"`
	Ignored   int      `json:"ignored"`
	Baselined int      `json:"baselined"`
	Fixable   int      `json:"fixable"`
	Unsafe    int      `json:"fixable_unsafely"`
	Fixed     int      `json:"fixed"`
}

func lintJSON(w io.Writer, r *lint.Result, options Options) error {
	safe, unsafe := r.Fixable()
	return JSON(w, struct {
		Passed     bool             `json:"passed"`
		Summary    lintSummary      `json:"summary"`
		Findings   []*lint.Finding  `json:"findings"`
		Checklists []lint.Checklist `json:"checklists,omitempty"`
	}{!r.Fails(options.FailOn), lintSummary{
		r.Servers, r.Tools, r.Targets, r.Count(lint.Error), r.Count(lint.Warning), r.Count(lint.Note), r.Ignored,
		r.Baselined,
		safe, unsafe, r.Fixed,
	}, r.Findings, r.Checklists})
}
