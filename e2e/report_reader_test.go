//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// repeating returns a tool whose body has a large address that many times.
func repeating(name string, copies int) string {
	address := `{"type":"object","properties":{"postcode":{"type":"string","description":"` + strings.Repeat("The code of a district. ", 120) + `"}}}`
	stops := make([]string, copies)
	for i := range stops {
		stops[i] = fmt.Sprintf(`"stop%d":%s`, i, address)
	}
	return `{"name":"` + name + `","inputSchema":{"type":"object","properties":{"body":{"type":"object","properties":{` + strings.Join(stops, ",") + `}}}}}`
}

func reportAnswers(open browser, t *testing.T) {
	dir := t.TempDir()
	const shared = `{"name":"get_rate","description":"Get the price of sending one parcel.","inputSchema":{"type":"object"}}`
	writeFile(t, filepath.Join(dir, "a.json"), "["+repeating("create_route", 2)+","+repeating("create_tour", 5)+","+shared+"]")
	for _, server := range []string{"b", "c", "d", "e"} {
		writeFile(t, filepath.Join(dir, server+".json"), "["+shared+"]")
	}
	tab := openReport(open, t, dir, "--target", "claude-directory")

	tab.set("#tools input", "postcode")
	tab.wantTexts("#tools .nested code", "body.stop0.postcode|body.stop0.postcode")
	tab.press(listedTools, kb.Enter)
	wantContains(t, tab.texts("dialog .ranking .name"), "body|body.stop0|")
	wantContains(t, tab.texts("dialog .diff ins"), `"readOnlyHint":`)
	tab.closeDialog(kb.Escape)

	tab.click("#savings .remark .link")
	tab.wantTexts("[aria-sort=descending]", "Saves")
	tab.want(`[...document.querySelectorAll("td.saving")].reduce((sum, cell) => sum + Number(cell.innerText.replace(",", "")), 0)`,
		strings.ReplaceAll(tab.eval(`document.querySelector("#savings .figure").textContent`), ",", ""))

	tab.set(`#findings [aria-label=Rule]`, "repeated-subschemas")
	wantContains(t, tab.texts("#findings .findings li"), "written out 5 times", "/inputSchema/properties/body/properties/stop0")
	tab.set(`#findings [aria-label=Rule]`, "name-collision")
	tab.set(`#findings [aria-label=Server]`, "e")
	wantContains(t, tab.texts("#findings .tool-name"), "e/get_rate")
	wantContains(t, tab.texts("#findings option"), "repeated-subschemas (0)", "name-collision (1)")

	wantContains(t, tab.texts("#checklists li"), "failedEvery tool has a title", "by handThe privacy policy")
	tab.click("#checklists .link:not(.rule)")
	tab.wantTexts("#tools [role=status]", "7 tools")
}

func reportPlace(open browser, t *testing.T) {
	const next, scrolled = `[aria-label="Next tools"]`, "Math.round(scrollY)"
	nextAt := fmt.Sprintf("Math.round(document.querySelector(%q).getBoundingClientRect().top)", next)
	tab := openReport(open, t, showcase(t)...)
	tab.press(".tile", kb.Enter)
	tab.back()
	tab.wantTexts(openLevel, "All servers")

	tab.eval(`document.querySelector("#tools").scrollIntoView()`)
	buttonTop := tab.eval("%s", nextAt)
	tab.press(next, kb.Enter+kb.Enter)
	tab.wantTexts("#tools [role=status]", "41–50 of 50 tools")
	tab.want(nextAt, buttonTop)

	tab.press(`[aria-label^="shipping, destructive"]`, "")
	place := tab.eval(scrolled)
	tab.press("#theme", kb.Enter)
	tab.want(scrolled, place)
	tab.press(`[aria-label^="shipping, destructive"]`, kb.Enter)
	tab.press(listedTools, kb.Enter)
	tab.reload()
	tab.wantTexts("dialog[open] h2", "pickup_cancel")
	tab.want("document.documentElement.dataset.theme", "dark")
	tab.back()
	tab.wantTexts("dialog[open] h2", "")
	tab.back()
	tab.wantTexts("#tools [role=status]", "41–50 of 50 tools")
	tab.want(scrolled, place)
}

func reportOnAPhone(open browser, t *testing.T) {
	tab := openReport(open, t, showcase(t)...)
	tab.resize(360, 700)
	tab.want(fitsWindow, "true")
	tab.want(`[...document.querySelectorAll(".top a:not([hidden]), td:not(.saving), #tools th:not(.saving)")]
		.filter((e) => !e.offsetWidth || e.getBoundingClientRect().right > innerWidth).map((e) => e.outerHTML)`, "")

	tab.press(".tile", kb.Enter+kb.Enter+kb.Enter)
	tab.resize(360, 400)
	tab.want(`(document.querySelector("dialog").scrollTop = 5000, document.querySelector("dialog").scrollTop > 100)`, "true")
	tab.want(uncovered("dialog .close"), "true")
}

// uncovered is an expression for whether the middle of an element can be seen.
func uncovered(selector string) string {
	return fmt.Sprintf(`((e, box = e.getBoundingClientRect()) =>
		e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))(document.querySelector(%q))`,
		selector)
}

func reportPager(open browser, t *testing.T) {
	tab := openReport(open, t, showcase(t)...)
	for _, heading := range []string{"#tools h2", "#tools thead", "#findings h2"} {
		tab.eval(`scrollBy(0, document.querySelector(%q).getBoundingClientRect().bottom - innerHeight + 2)`, heading)
		tab.want(uncovered(heading), "true")
	}
}

func reportFocus(open browser, t *testing.T) {
	const destructive = `[aria-label^="shipping, destructive"]`
	tab := openReport(open, t, showcase(t)...)
	for _, selector := range []string{destructive, `.headline[href="#findings"]`} {
		tab.press(selector, kb.Enter)
		tab.settle()
		tab.press("#tools input", "")
		tab.back()
		tab.want(fmt.Sprintf("document.activeElement.matches(%q)", selector), "true")
	}
}

func reportPointer(open browser, t *testing.T) {
	const isOpen = `document.querySelector("dialog").open`
	tab := openReport(open, t, showcase(t)...)
	tab.eval(`document.querySelector("#tools").scrollIntoView()`)
	var at struct{ X, Y float64 }
	box := tab.eval(`JSON.stringify(document.querySelector(%q).getBoundingClientRect())`, listedTools)
	must(t, json.Unmarshal([]byte(box), &at))
	click := func(count int64) {
		for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
			event := input.DispatchMouseEventParams{Type: kind, X: at.X + 5, Y: at.Y + 5, Button: "left", ClickCount: count}
			_, err := chromedp.Call(tab.chromium().ctx, input.DispatchMouseEvent, event)
			must(t, err)
		}
		tab.settle()
	}
	click(1)
	click(2)
	tab.want(isOpen, "true")
	click(1)
	tab.want(isOpen, "false")
}

func reportWrittenAgain(open browser, t *testing.T) {
	dir := t.TempDir()
	write := func(server string, names ...string) {
		var tools []string
		for _, name := range names {
			tools = append(tools, `{"name":"`+name+`","inputSchema":{"type":"object"}}`)
		}
		writeFile(t, filepath.Join(dir, server+".json"), "["+strings.Join(tools, ",")+"]")
	}
	write("big", "get_order", "get_invoice", "get_refund", "get_parcel")
	write("small", "list_members", "list_coupons")
	write("gone", "list_tickets")
	tab := openReport(open, t, dir)
	writeAgain := func() {
		toolcrib(t, repoRoot, 0, "report", "-o", tab.path, dir)
		tab.reload()
	}
	tab.set(`#findings [aria-label=Server]`, "gone")
	tab.click(`#effects [aria-label="small: 2 tools"]`)
	tab.set(`#tools [aria-label=Server]`, "small")
	tab.set("#tools input", "list")
	tab.press(listedTools, kb.Enter)
	opened := tab.texts("dialog[open] h2")

	write("big", "get_order")
	write("small", opened, "list_the_stores_of_a_region")
	must(t, os.Remove(filepath.Join(dir, "gone.json")))
	writeAgain()
	tab.wantTexts("dialog[open] h2", opened)
	tab.wantTexts(listedTools, opened)
	tab.wantTexts(`[aria-label=Server] :checked`, "All servers|small")

	write("small", "list_stores")
	writeAgain()
	tab.wantTexts("dialog[open] h2", "")
	tab.click(".narrowing")
	tab.wantTexts(listedTools, "list_stores")
}
