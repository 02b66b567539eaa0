// Package html writes the report as one page that needs nothing else. Go gathers the data, and the scripts in assets
// draw it. They only ever add text nodes, so a catalog's text cannot become markup.
package html

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	stdhtml "html"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

//go:embed assets
var assets embed.FS

// Report is what a page shows.
type Report struct {
	// Title may be empty.
	Title string
	// Version is toolcrib's own.
	Version string
	// Config is the path of the config, if one was used.
	Config  string
	Catalog *catalog.Catalog
	// Audit must have a Breakdown of every tool.
	Audit *tokencount.Audit
	Lint  *lint.Result
}

// Page returns the report as HTML. The same report gives the same bytes.
func (r Report) Page() ([]byte, error) {
	// Escaping < keeps "</script>" and "<!--" from ending or swallowing the element that holds the data.
	data, err := json.Marshal(r.data(), json.Deterministic(true), jsontext.EscapeForHTML(true),
		jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	style := join("base.css", "charts.css", "treemap.css", "lists.css", "print.css")
	script := join(
		"dom.js", "data.js", "place.js", "pager.js", "overview.js", "squarify.js", "treemap-nodes.js", "treemap.js",
		"costs.js", "effects.js", "checklists.js", "fixes.js", "findings.js", "groups.js", "tools.js", "details.js",
		"main.js",
	)
	blanks := strings.NewReplacer(
		"{{policy}}", policy(style, script),
		"{{title}}", asText(r.title()),
		"{{summary}}", asText(r.Summary()),
		"{{version}}", asText(r.Version),
		"{{style}}", style,
		"{{data}}", string(data),
		"{{script}}", script,
	)
	return []byte(blanks.Replace(join("page.html"))), nil
}

// IsPage reports whether a file that starts so is a report.
func IsPage(start []byte) bool {
	return bytes.Contains(start, []byte(`<span class="brand">toolcrib</span>`))
}

// Summary gives the main figures in one line.
func (r Report) Summary() string {
	tokens := term.Count(r.Audit.Total, "token")
	if !r.Audit.Exact {
		tokens = "~" + tokens
	}
	return fmt.Sprintf("%s on %s, %s, %s, %s, %s",
		term.Count(len(r.Catalog.Tools), "tool"), term.Count(len(r.Catalog.Servers), "server"), tokens,
		term.Count(r.Lint.Count(lint.Error), "error"), term.Count(r.Lint.Count(lint.Warning), "warning"),
		term.Count(r.Lint.Count(lint.Note), "note"))
}

func (r Report) title() string {
	switch {
	case r.Title != "":
		return r.Title
	case len(r.Catalog.Servers) == 1:
		return "Tool catalog report: " + r.Catalog.Servers[0].Name
	}
	return "Tool catalog report"
}

func asText(text string) string { return stdhtml.EscapeString(term.Line(text)) }

func join(names ...string) string {
	texts := make([]string, len(names))
	for i, name := range names {
		text, err := assets.ReadFile("assets/" + name)
		if err != nil {
			panic(err) // the files are compiled in
		}
		texts[i] = string(text)
	}
	return strings.Join(texts, "\n")
}

// policy lets the page's own style and script run, and nothing load. The one data: image is its empty icon, without
// which a browser asks a web server for /favicon.ico.
func policy(style, script string) string {
	return fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; img-src data:; base-uri 'none'; "+
		"form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'", hashSource(style),
		hashSource(script))
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
