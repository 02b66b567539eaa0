//go:build e2e

package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/testkit/mock"
)

var saveScreenshot = flag.Bool("screenshot", false, "rewrite docs/report.png")

// showcase is the shop without its config, and two servers with waste and faults.
func showcase(t *testing.T) []string {
	shop := filepath.Join(t.TempDir(), "catalog")
	must(t, os.CopyFS(shop, os.DirFS(filepath.Join(repoRoot, "examples/shop/catalog"))))
	return []string{shop, "e2e/testdata/report", "examples/wasteful"}
}

const (
	listedTools = "#tools tbody .tool-name"
	focusedTile = "document.activeElement.dataset.name"
	openLevel   = "#trail [aria-current] b"
	fitsWindow  = "document.documentElement.scrollWidth <= innerWidth"
)

func TestReport(t *testing.T) {
	type tests map[string]func(browser, *testing.T)
	everywhere := tests{
		"figures": reportFigures, "treemap": reportTreemap, "findings": reportFindings, "tools": reportTools, "hostile": reportHostileText,
		"clean": reportOfACleanCatalog, "large": reportOfALargeCatalog, "answers": reportAnswers, "place": reportPlace, "phone": reportOnAPhone,
		"fixes": reportFixes, "notes": reportNotes, "rewritten": reportWrittenAgain, "checklist": reportChecklist,
		"focus": reportFocus, "pager": reportPager,
	}
	inChromium := tests{"policy": reportPolicy, "media": reportMedia, "accessibility": reportAccessibility, "screenshot": reportScreenshot}
	inChromium["pointer"] = reportPointer
	maps.Copy(inChromium, everywhere)
	runAll := func(open browser, t *testing.T, all tests) {
		for name, test := range all {
			t.Run(name, func(t *testing.T) { test(open, t) })
		}
	}
	t.Run("chromium", func(t *testing.T) { runAll(startChromium(t), t, inChromium) })
	t.Run("firefox", func(t *testing.T) { runAll(startFirefox(t), t, everywhere) })
}

func TestReportKeepsAServersAddressToItself(t *testing.T) {
	for _, name := range []string{"tides", ""} {
		server := httptest.NewServer((&mock.Server{Name: name, Pages: []string{mock.Tool("get")}}).Streamable())
		t.Cleanup(server.Close)
		page := toolcrib(t, t.TempDir(), 0, "report", "-o", "-", server.URL+"/hush-path?key=hush-query", "--header", "X-Key: hush-header").stdout
		wantContains(t, page, `"rule":"vague-name"`)
		if strings.Contains(page, `"hunks"`) {
			t.Error("the page offers to edit a server that has no source")
		}
		for _, private := range []string{"hush", "X-Key", "127.0.0.1"} {
			if strings.Contains(page, private) {
				t.Errorf("the page of a server named %q holds %q", name, private)
			}
		}
	}
}

func reportFigures(open browser, t *testing.T) {
	for model, mark := range map[string]string{"o200k": "", "claude": "", "openai": "~"} {
		args := append([]string{"--model", model}, showcase(t)...)
		var audit struct {
			Total   int
			Savings []struct{ Tokens int }
			Loading struct{ Search struct{ Tokens int } }
		}
		must(t, json.Unmarshal([]byte(toolcrib(t, repoRoot, 0, append([]string{"tokens", "--format", "json"}, args...)...).stdout), &audit))
		var lint struct{ Findings []struct{} }
		must(t, json.Unmarshal([]byte(toolcrib(t, repoRoot, 1, append([]string{"lint", "--format", "json"}, showcase(t)...)...).stdout), &lint))
		var savings []string
		for _, saving := range audit.Savings {
			savings = append(savings, mark+term.Number(saving.Tokens))
		}
		tab := openReport(open, t, args...)
		tab.wantTexts(".headline strong", fmt.Sprintf("%s|%s|%d|9", mark+term.Number(audit.Total), mark+term.Number(audit.Loading.Search.Tokens), len(lint.Findings)))
		tab.wantTexts("#savings .figure:not(.quiet)", strings.Join(savings, "|"))
		wantContains(t, tab.texts("#effects tbody :is(th, .figure)"), "members|3|0|0|2|5")
		tab.set("#effects select", "inferred")
		wantContains(t, tab.texts("#effects tbody :is(th, .figure)"), "members|3|2|0|0|5")
	}
}

func reportTreemap(open browser, t *testing.T) {
	tab := openReport(open, t, showcase(t)...)
	// Each tile's share of the area is the share in its label.
	tab.want(`[...document.querySelectorAll(".tile")].filter(({style, title}) =>
		Math.abs(parseFloat(style.width) * parseFloat(style.height) / 100 - title.match(/([\d.]+)% of/)[1]) <= 0.5).length`, "5")

	tab.press(".tile", kb.ArrowRight)
	tab.want(focusedTile, "orders")
	tab.press("", kb.Enter)
	tab.wantTexts(openLevel, "orders")
	tab.press("", kb.ArrowDown+kb.Enter)
	tab.wantTexts(openLevel, "order_search")
	wantContains(t, tab.texts(".tile"), "Description", "Schema text", "Structure")
	tab.press("", kb.Escape)
	tab.want(focusedTile, "order_search")
	tab.press("", kb.Escape+kb.Tab)
	tab.wantTexts(openLevel, "All servers")
	tab.want(`document.activeElement.closest("[id]").id`, "map-list")

	tab.click(".cell.named")
	tab.wantTexts("#trail :is(button, b)", "All servers|shipping|shipment_book_freight")
}

func reportFindings(open browser, t *testing.T) {
	tab := openReport(open, t, showcase(t)...)
	tab.set(`#findings [aria-label=Severity]`, "error")
	tab.wantTexts("#findings .rule", "false-read-only")
	tab.set(`#findings [aria-label=Severity]`, "")
	tab.set(`#findings [aria-label=Rule]`, "undeclared-side-effect")
	tab.wantTexts("#findings .tool-name", "members/points_add|members/coupon_send")
	tab.press("#findings input", "COUPON")
	tab.wantTexts("#findings .tool-name", "members/coupon_send")
	tab.set(`#findings [aria-label=Server]`, "shipping")
	tab.wantTexts("#findings [role=status]", "Nothing matches.")

	tab.wantTexts(".side .tool-name", "members/get_member_info|members/fetch_member_details")
	tab.wantTexts(".side mark", "language")
	tab.want(`new Set([...document.querySelectorAll(".side")].map((side) => side.offsetTop)).size`, "1")
}

func reportTools(open browser, t *testing.T) {
	tab := openReport(open, t, showcase(t)...)
	tab.press(`[aria-label="Next tools"]`, kb.Enter+kb.Enter+kb.Enter)
	tab.wantTexts("#tools [role=status]", "41–50 of 50 tools")

	tab.set("#tools input", "会员 积分")
	tab.press("#tools th button", kb.Enter)
	tab.wantTexts(listedTools, "fetch_member_details|get_member_info|points_add")
	tab.press("", kb.Enter)
	tab.wantTexts(listedTools, "points_add|get_member_info|fetch_member_details")
	tab.wantTexts("[aria-sort=descending]", "Tool")

	tab.press(listedTools, kb.Enter)
	tab.wantTexts("dialog[open] h2", "points_add")
	wantContains(t, tab.texts("dialog [lang=zh]"), "为会员增加积分。")
	wantContains(t, tab.texts("dialog .rule"), "undeclared-side-effect")
	tab.closeDialog(kb.Escape)
	tab.want("document.activeElement.textContent", "points_add")

	tab.click(`[aria-label^="shipping, destructive"]`)
	tab.wantTexts(listedTools, "pickup_cancel")
	tab.click(".narrowing")
	tab.wantTexts("#tools [role=status]", "1–20 of 50 tools")
}

type listedTool struct {
	Name        string          `json:"name,omitempty"`
	Description string          `json:"description,omitempty"`
	InputSchema json.RawMessage `json:"inputSchema,omitempty"`
}

func writeCatalog(t *testing.T, tools []any) string {
	t.Helper()
	text, err := json.Marshal(map[string][]any{"tools": tools})
	must(t, err)
	path := filepath.Join(t.TempDir(), "server.json")
	writeFile(t, path, string(text))
	return path
}

func reportHostileText(open browser, t *testing.T) {
	const markup = `</script><!--<script><img src=x onerror="window.ran=1"><b class=injected>&lt;`
	const text = markup + "\u202ea\u200bb\U000E0041\u3164\x00 ⚠️👩‍💻"
	const shown = markup + "U+202EaU+200BbU+E0041U+3164U+0000 ⚠️👩‍💻"
	key, err := json.Marshal(text)
	must(t, err)
	tool := listedTool{text, text, fmt.Appendf(nil, `{"type":"object","properties":{%s:true}}`, key)}
	odd := []any{tool, tool, 7, listedTool{Name: "__proto__"}, listedTool{Name: strings.Repeat("W", 500)}, listedTool{Description: "No name."}}
	tab := openReport(open, t, "--title", markup, writeCatalog(t, odd))

	tab.wantTexts("h1", markup)
	tab.set("#tools input", "u+202e")
	tab.wantTexts(listedTools, shown+"|"+shown)
	tab.wantTexts(".side .prose", shown+"|"+shown)
	tab.press(fmt.Sprintf(".tile[title^='%s']", markup[:9]), kb.Enter+kb.Enter)
	tab.wantTexts("dialog[open] :is(h2, .prose, .parameters)", shown+"|"+shown+"|"+shown)
	tab.want(`[window.ran, document.querySelectorAll("img, .injected").length, document.scripts.length]`, ",0,2")
	tab.want(`/[\u202e\u200b\u3164\u{e0041}]/u.test(document.body.innerText + [...document.querySelectorAll(".tile")].map((e) => e.title))`, "false")
	tab.set("#tools input", "")
	tab.resize(360, 700)
	tab.want(fitsWindow, "true")
}

// Should a bug ever let markup through, the browser must still refuse it.
func reportPolicy(open browser, t *testing.T) {
	tab := openReport(open, t, "examples/flawed/tools.yaml")
	page, err := os.ReadFile(tab.path)
	must(t, err)
	writeFile(t, filepath.Join(filepath.Dir(tab.path), "beside.js"), "window.ran = 1")
	writeFile(t, tab.path, strings.Replace(string(page), "<h1>", `<script>window.ran = 1</script><script src="beside.js"></script><h1>`, 1))
	tab.reload()
	tab.want("window.ran", "undefined")
	tab.want(`(async () => { document.body.innerHTML = "<p>"; })().catch((error) => error.name)`, "TypeError")
	tab.wantTexts("#tools [role=status]", "5 tools")
	wantContains(t, strings.Join(tab.chromium().takeProblems(), "\n"), "Content Security Policy")
}

func reportOfACleanCatalog(open browser, t *testing.T) {
	tab := openReport(open, t, "--config", "examples/shop/toolcrib.yaml")
	wantContains(t, tab.texts(".all-clear"), "No waste found", "No findings in 40 tools.")
	wantContains(t, tab.texts("#groups .quiet"), "No confusable tools were reported among the tools that share a route.")
	tab.wantTexts("#routes tbody th", "support|finance")
	wantContains(t, tab.texts("#menu a:not([hidden])"), "Savings|Routes|Effects|Findings")
}

func reportOfALargeCatalog(open browser, t *testing.T) {
	var tools []any
	for i := range 5000 {
		tools = append(tools, listedTool{Name: fmt.Sprintf("delete_record_%d", i), Description: fmt.Sprintf("Delete one row of table %d.", i)})
	}
	tab := openReport(open, t, writeCatalog(t, tools))
	info, err := os.Stat(tab.path)
	must(t, err)
	elements, err := strconv.Atoi(tab.eval(`document.querySelectorAll("*").length`))
	must(t, err)
	if info.Size() > 5<<20 || elements > 8000 {
		t.Errorf("the page has %d bytes and %d elements", info.Size(), elements)
	}
	tab.set("#tools input", "record_4999")
	tab.wantTexts(listedTools, "delete_record_4999")

	// Tools of one size are gathered by rank, and a few steps still reach one.
	for range 3 {
		tab.eval(`document.querySelector(".tile.gathered")?.click()`)
	}
	tab.click(".tile")
	wantContains(t, tab.texts(openLevel), "delete_record_")
}

func reportMedia(open browser, t *testing.T) {
	const cardColour, white = `getComputedStyle(document.querySelector(".card")).backgroundColor`, "rgb(255, 255, 255)"
	tab := openReport(open, t, showcase(t)...)
	tab.want(cardColour, white)
	tab.chromium().emulate("screen", "dark")
	tab.want(cardColour, "rgb(23, 27, 34)")
	tab.press("#theme", kb.Enter)
	tab.want(cardColour, white)

	tab.press("#theme", kb.Enter)
	tab.chromium().emulate("print", "dark")
	tab.want(cardColour, white)
	tab.eval(`addEventListener("beforeprint", () => (window.printed = document.querySelectorAll("#tools tbody tr").length))`)
	tab.eval(`addEventListener("beforeprint", () => {
		window.printedFixes = new Set([...document.querySelectorAll("#findings details")].map((fix) => fix.open));
	})`)
	_, err := chromedp.Run(tab.chromium().ctx, chromedp.PrintToPDF())
	must(t, err)
	tab.want("[...window.printedFixes]", "true")
	tab.want("window.printed", "50")

	tab.chromium().emulate("screen", "light")
	_, err = chromedp.Call(tab.chromium().ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	must(t, err)
	tab.reload()
	text, err := chromedp.Run(tab.chromium().ctx, chromedp.Text(chromedp.CSS("main")))
	must(t, err)
	wantContains(t, text, "50 tools on 5 servers", "needs JavaScript")
}

func reportAccessibility(open browser, t *testing.T) {
	axe, err := os.ReadFile(filepath.Join(npmInstall(t, "axe", "axe-core@4.14.1"), "node_modules", "axe-core", "axe.min.js"))
	must(t, err)
	const violations = `axe.run({preload: false}).then(({violations}) => violations.map((v) => v.id + ": " + v.nodes.map((n) => n.target + " " + n.failureSummary)))`
	for _, scheme := range []string{"light", "dark"} {
		tab := openReport(open, t, showcase(t)...)
		tab.chromium().emulate("screen", scheme)
		tab.chromium().do(chromedp.Evaluate[chromedp.Void](string(axe)))
		tab.want(violations, "")
		tab.press(".tile", kb.Enter+kb.Enter+kb.Enter)
		tab.wantTexts("dialog[open] h2", "shipment_book_freight")
		tab.want(violations, "")
	}
}

func reportScreenshot(open browser, t *testing.T) {
	if !*saveScreenshot {
		t.Skip("-screenshot rewrites docs/report.png")
	}
	tab := openReport(open, t, append([]string{"--title", "A shop's back office"}, showcase(t)...)...)
	bottom, err := strconv.ParseInt(tab.eval(`Math.round(document.querySelector(".pair").getBoundingClientRect().bottom)`), 10, 64)
	must(t, err)
	tab.resize(1280, bottom+15)
	picture, err := chromedp.Run(tab.chromium().ctx, chromedp.CaptureScreenshot())
	must(t, err)
	if len(picture) > 250_000 {
		t.Fatalf("the screenshot takes %d bytes", len(picture))
	}
	writeFile(t, filepath.Join(repoRoot, "docs", "report.png"), string(picture))
}
