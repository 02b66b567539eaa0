//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const misspeltKeywords = `- name: get_order
  description: Get one order by its number.
  inputSchema:
    type: object
    properties:
      note:
        type: string
        max_length: 80
  annotations: {readOnlyHint: true}
- name: list_refunds
  description: List the refunds of a customer.
  inputSchema:
    type: object
    properties:
      note:
        type: string
        max_length: 80
  annotations: {readOnlyHint: true}
`

const unhintedTools = `- name: delete_order
  description: Delete one order by its number.
  inputSchema: {type: object}
- name: delete_refund
  description: Delete one refund of a customer.
  inputSchema: {type: object}
`

const aliasedSchema = `- name: get_order
  description: Get one order by its number.
  inputSchema: &shared {type: object, properties: {note: {type: string, max_length: 80}}}
  annotations: {readOnlyHint: true}
- name: list_refunds
  description: List the refunds of a customer.
  inputSchema: *shared
  annotations: {readOnlyHint: true}
`

const unhintedOperation = `openapi: 3.1.0
info: {title: Shop, version: "1"}
paths:
  /orders/purge:
    get:
      operationId: delete_orders
      description: Delete every order.
      responses: {"200": {description: Done}}
`

const snapshot = `{
  "serverInfo": {"name": "shop", "version": "1"},
  "asSent": true,
  "tools": [{"name": "delete_order", "description": "Delete one order.",
    "inputSchema": {"type": "object", "properties": {}}}]
}
`

const serverSource = `from mcp.server.fastmcp import FastMCP

mcp = FastMCP("shop")
KEY = "hush"
@mcp.tool()
def delete_order():
    """Delete one order."""
`

// changedLines returns the lines that a unified diff adds or removes, sorted.
func changedLines(diff string) []string {
	lines := slices.DeleteFunc(strings.Split(diff, "\n"), func(line string) bool {
		isChange := strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-")
		return !isChange || strings.HasPrefix(line, "+++ ") || strings.HasPrefix(line, "--- ")
	})
	slices.Sort(lines)
	return lines
}

// The page must offer the edits that lint --diff makes, and no others.
func reportFixes(open browser, t *testing.T) {
	for _, c := range []struct {
		name    string
		files   map[string]string
		offered string
	}{
		{"merged", map[string]string{"shop.yaml": misspeltKeywords}, "2 fixes, with lint --fix"},
		{"folded", map[string]string{"shop.yaml": unhintedTools}, "2 fixes, with lint --fix"},
		{"anchor", map[string]string{"shop.yaml": aliasedSchema}, "by hand"},
		{"openapi", map[string]string{"shop.yaml": unhintedOperation}, ""},
		{"snapshot", map[string]string{"shop.json": snapshot}, "by hand"},
		{"source", map[string]string{
			"shop.json": snapshot, "server.py": serverSource, "pyproject.toml": "[project]\nname = 'shop'\n",
		}, "with lint --fix"},
	} {
		dir := t.TempDir()
		for name, text := range c.files {
			writeFile(t, filepath.Join(dir, name), text)
		}
		sources, err := filepath.Glob(filepath.Join(dir, "shop.*"))
		must(t, err)
		tab := openReportIn(open, t, dir, sources...)
		wantContains(t, tab.texts("#findings .fix"), c.offered)

		status := 0
		if strings.Contains(c.offered, "lint --fix") {
			status = 1
		} else if strings.Contains(tab.texts("#findings .fix"), "--fix") {
			t.Errorf("%s: the page offers --fix", c.name)
		}
		made := changedLines(toolcrib(t, dir, status, "lint", "--diff", "--unsafe-fixes", sources[0]).stdout)
		shown := tab.eval(`[...document.querySelectorAll("#findings :is(ins, del)")].map((e) => e.textContent).join("\n")`)
		if !slices.Equal(changedLines(shown), made) {
			t.Errorf("%s: the page shows %q, and lint --diff %q", c.name, changedLines(shown), made)
		}
		tab.want(`document.querySelector("#data").textContent.includes("hush")`, "false")
	}
}

func reportNotes(open browser, t *testing.T) {
	const quote = "Get"
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(repoRoot, "examples/shop"))))
	path := filepath.Join(dir, "toolcrib-notes", "refunds.json")
	text, err := os.ReadFile(path)
	must(t, err)
	var notes map[string]any
	must(t, json.Unmarshal(text, &notes))
	noted := notes["tools"].(map[string]any)["credit_get_balance"].(map[string]any)
	noted["effect"], noted["quote"] = "write", quote
	text, err = json.Marshal(notes)
	must(t, err)
	writeFile(t, path, string(text))

	tab := openReportIn(open, t, dir)
	tab.set("#findings input", "from the notes")
	tab.wantTexts("#findings .from-notes", "From the notes of claude, quoting "+quote)
	tab.want(`document.querySelector("#findings .message").textContent.includes("read by")`, "false")
	tab.press("#findings .tool-name", kb.Enter)
	tab.wantTexts("dialog .from-notes q", quote)
}

func reportChecklist(open browser, t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "shop.yaml"), misspeltKeywords)
	args := []string{"shop.yaml", "--target", "claude-directory"}
	tab := openReportIn(open, t, dir, args...)
	wantContains(t, tab.texts("#checklists .verdict"), "Not ready to submit")
	wantContains(t, toolcrib(t, dir, 1, append([]string{"lint"}, args...)...).stdout, tab.texts("#checklists .verdict"))
	statuses := slices.Compact(strings.Split(tab.texts("#checklists .pill"), "|"))
	if !slices.Equal(statuses, []string{"failed", "by hand", "passed"}) {
		t.Errorf("the items are in the order %q", statuses)
	}
	rule, _, _ := strings.Cut(tab.texts("#checklists .rule"), "|")
	tab.click("#checklists .rule")
	tab.want(`[...new Set([...document.querySelectorAll("#findings .rule")].map((e) => e.textContent))]`, rule)

	toolcrib(t, dir, 0, append([]string{"lint", "--write-baseline"}, args...)...)
	tab = openReportIn(open, t, dir, args...)
	wantContains(t, tab.texts(`.headline[href="#checklists"]`), "New findings0", " failed", "accepted in the baseline")
	tab.want(`/Nothing to fix|No findings/.test(document.body.innerText)`, "false")
	tab.click("#checklists .rule")
	wantContains(t, tab.texts("#findings .verdict"), "reviewer will still see them")
}
