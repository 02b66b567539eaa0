//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// startBrowser starts a headless Chromium that can resolve no host name.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
		chromedp.Flag("disable-lcd-text", true),
		chromedp.StartTimeout(2*time.Minute),
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	browser, stop := chromedp.NewContext(allocator)
	t.Cleanup(func() { stop(); release() })
	must(t, chromedp.Do(browser))
	return browser
}

// A reportTab shows one report. Its test fails if the page makes a request, throws, or breaks its own policy.
type reportTab struct {
	t    *testing.T
	ctx  context.Context
	path string

	mutex    sync.Mutex
	problems []string
}

// openReport writes the report of some sources, given from the repository's root, and opens it as a file.
func openReport(browser context.Context, t *testing.T, args ...string) *reportTab {
	t.Helper()
	tab := &reportTab{t: t, path: filepath.Join(t.TempDir(), "report.html")}
	toolcrib(t, repoRoot, 0, append([]string{"report", "-o", tab.path}, args...)...)
	address := (&url.URL{Scheme: "file", Path: tab.path}).String()

	ctx, closeTab := chromedp.NewContext(browser)
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	tab.ctx = ctx
	t.Cleanup(func() {
		for _, problem := range tab.takeProblems() {
			t.Error(problem)
		}
		closeTab()
		cancel()
	})
	must(t, chromedp.Listen(ctx, func(event any) {
		tab.mutex.Lock()
		defer tab.mutex.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if e.Request.URL != address {
				tab.problems = append(tab.problems, "the page asked for "+e.Request.URL)
			}
		case *runtime.EventExceptionThrown:
			tab.problems = append(tab.problems, e.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			tab.problems = append(tab.problems, e.Entry.Text)
		}
	}))
	tab.emulate("screen", "light")
	tab.do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(address))
	return tab
}

func (tab *reportTab) takeProblems() []string {
	tab.mutex.Lock()
	defer tab.mutex.Unlock()
	problems := tab.problems
	tab.problems = nil
	return problems
}

func (tab *reportTab) do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	must(tab.t, chromedp.Do(tab.ctx, steps...))
}

func (tab *reportTab) emulate(media, scheme string) {
	tab.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	_, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: media, Features: features})
	must(tab.t, err)
}

// eval returns the value of a JavaScript expression as text.
func (tab *reportTab) eval(format string, args ...any) string {
	tab.t.Helper()
	value, err := chromedp.Run(tab.ctx, chromedp.Evaluate[string](fmt.Sprintf("(async () => String(await ("+format+")))()", args...), chromedp.EvalAwaitPromise))
	must(tab.t, err)
	return value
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

func (tab *reportTab) click(selector string) {
	tab.t.Helper()
	tab.do(chromedp.Click(chromedp.CSS(selector)))
}

// press sends keys to an element or, with no selector, to wherever the focus is.
func (tab *reportTab) press(selector, keys string) {
	tab.t.Helper()
	if selector != "" {
		tab.do(chromedp.Focus(chromedp.CSS(selector)))
	}
	tab.do(chromedp.KeyEvent(keys))
}

// set gives a search box or a drop-down list a value.
func (tab *reportTab) set(selector, value string) {
	tab.t.Helper()
	tab.eval(`["input", "change"].map((type) => Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event(type)))`, selector, value)
}

func (tab *reportTab) resize(width, height int64) {
	tab.t.Helper()
	tab.do(chromedp.EmulateViewport(width, height))
	tab.eval("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
}
