package report

import (
	"io"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// TokenOptions is what the text and Markdown views of an audit need besides the audit.
type TokenOptions struct {
	// Stale says that the budgets were checked against a stale snapshot, which fails the run.
	Stale   bool
	Palette term.Palette
	// Top is the most rows of servers, routes, tools and exceeded budgets to show.
	Top int
}

// Tokens writes an audit as text, json, csv or markdown. The JSON and CSV hold every tool.
func Tokens(w io.Writer, format string, audit *tokencount.Audit, options TokenOptions) error {
	switch format {
	case "json":
		return JSON(w, newAuditJSON(audit, options.Stale))
	case "csv":
		return tokensCSV(w, audit)
	case "markdown":
		return tokensMarkdown(w, audit, options)
	}
	return tokensText(w, audit, options)
}

type auditJSON struct {
	Passed bool `json:"passed"`
	*tokencount.Audit
}

func newAuditJSON(audit *tokencount.Audit, isStale bool) auditJSON {
	return auditJSON{len(audit.Overruns) == 0 && !isStale, audit}
}
