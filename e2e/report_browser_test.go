//go:build e2e

package e2e

import (
	"fmt"
	"net/url"
	"path/filepath"
	"testing"
)

// A browser opens a page for one test.
type browser func(t *testing.T, address string) window

// A window is what each browser does in its own way.
type window interface {
	// run returns the string that a JavaScript expression promises.
	run(expression string) string
	click(selector string)
	send(keys string)
	setSize(width, height int64)
	reload()
}

// A reportTab shows one report.
type reportTab struct {
	window
	t    *testing.T
	path string
}

// openReport writes the report of some sources, given from the repository's root, and opens it as a file.
func openReport(open browser, t *testing.T, args ...string) *reportTab {
	t.Helper()
	return openReportIn(open, t, repoRoot, args...)
}

func openReportIn(open browser, t *testing.T, dir string, args ...string) *reportTab {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.html")
	toolcrib(t, dir, 0, append([]string{"report", "-o", path}, args...)...)
	return &reportTab{open(t, (&url.URL{Scheme: "file", Path: path}).String()), t, path}
}

// chromium is for the tests that need what only its protocol offers.
func (tab *reportTab) chromium() *chromiumWindow { return tab.window.(*chromiumWindow) }

// eval returns the value of a JavaScript expression as text.
func (tab *reportTab) eval(format string, args ...any) string {
	tab.t.Helper()
	return tab.run(fmt.Sprintf("(async () => String(await ("+format+")))()", args...))
}

// back goes back in the history, and waits for the page to be drawn.
func (tab *reportTab) back() {
	tab.eval(`new Promise((done) => { window.addEventListener("popstate", () => done(), {once: true}); history.back(); })`)
	tab.settle()
}

// closeDialog waits for the step back that closing takes.
func (tab *reportTab) closeDialog(keys string) {
	tab.send(keys)
	tab.eval(`new Promise(function check(done) { history.state.details === null ? done() : setTimeout(() => check(done), 10); })`)
}

func (tab *reportTab) settle() {
	tab.eval("new Promise((drawn) => window.requestAnimationFrame(() => window.requestAnimationFrame(() => drawn())))")
}

func (tab *reportTab) want(expression, want string) {
	tab.t.Helper()
	if got := tab.eval("%s", expression); got != want {
		tab.t.Errorf("%s is %q, want %q", expression, got, want)
	}
}

// texts joins the text of the elements that a selector finds, with "|".
func (tab *reportTab) texts(selector string) string {
	tab.t.Helper()
	return tab.eval(`[...document.querySelectorAll(%q)].map((e) => e.textContent).join("|")`, selector)
}

func (tab *reportTab) wantTexts(selector, want string) {
	tab.t.Helper()
	if got := tab.texts(selector); got != want {
		tab.t.Errorf("%s reads %q, want %q", selector, got, want)
	}
}

// press sends keys to an element or, with no selector, to wherever the focus is.
func (tab *reportTab) press(selector, keys string) {
	tab.t.Helper()
	if selector != "" {
		tab.eval("document.querySelector(%q).focus()", selector)
	}
	tab.send(keys)
}

// set gives a search box or a drop-down list a value.
func (tab *reportTab) set(selector, value string) {
	tab.t.Helper()
	tab.eval(`["input", "change"].map((type) => Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event(type)))`, selector, value)
}

func (tab *reportTab) resize(width, height int64) {
	tab.t.Helper()
	tab.setSize(width, height)
	tab.settle()
}
