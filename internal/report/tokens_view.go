package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

const widestTokenName = 56

// A tokenSection is a table with a header row, and a closing remark. The text and Markdown views share them.
type tokenSection struct {
	rows [][]string
	// figures holds the columns to align right, and bars a size for each row below the header.
	figures []int
	bars    []int
	remark  string
	// notes holds, for a row below the header, the lines that follow it.
	notes [][]string
}

// tokenView lays an audit out. Everything in its sections is safe once quote has made the catalog's names so.
type tokenView struct {
	*tokencount.Audit
	top   int
	quote func(name string) string
}

func (v tokenView) name(name string) string {
	return v.quote(cmp.Or(term.Cut(name, widestTokenName), "(no name)"))
}

func (v tokenView) toolName(t *tokencount.Tool) string {
	if len(v.Servers) == 1 {
		return v.name(t.Name)
	}
	return v.name(t.Server + "/" + t.Name)
}

// showsEstimates is true for the default model. A model that was asked for is shown alone.
func (v tokenView) showsEstimates() bool { return v.Model == tokencount.O200k }

func (v tokenView) costHeader() []string {
	if v.showsEstimates() {
		return []string{"o200k", "claude", "~openai"}
	}
	return []string{v.marked(string(v.Model))}
}

func (v tokenView) costCells(cost tokencount.Cost) []string {
	if v.showsEstimates() {
		return []string{
			term.Number(cost.Tokens), term.Number(cost.Estimates.Claude), term.Number(cost.Estimates.OpenAI),
		}
	}
	return []string{term.Number(cost.Tokens)}
}

func (v tokenView) marked(text string) string {
	if v.Model.IsEstimate() {
		return "~" + text
	}
	return text
}

func tokenShare(part, whole int) string {
	share := 100 * float64(part) / float64(max(whole, 1))
	switch {
	case part > 0 && share < 0.1:
		return "<0.1%"
	case share < 9.95:
		return fmt.Sprintf("%.1f%%", share)
	default:
		return term.Number(int(share+0.5)) + "%"
	}
}

// figuresAfter numbers the columns of a header that follow its first few.
func figuresAfter(texts int, header []string) []int {
	var columns []int
	for i := texts; i < len(header); i++ {
		columns = append(columns, i)
	}
	return columns
}

func newTokenSection(header ...[]string) tokenSection {
	row := slices.Concat(header...)
	return tokenSection{rows: [][]string{row}, figures: figuresAfter(1, row)}
}

func (s *tokenSection) add(cells ...[]string) { s.rows = append(s.rows, slices.Concat(cells...)) }

func (v tokenView) subject() string {
	if len(v.Servers) == 1 {
		return term.Count(len(v.Tools), "tool") + " of " + v.name(v.Servers[0].Name)
	}
	return term.Count(len(v.Tools), "tool") + " on " + term.Count(len(v.Servers), "server")
}

// headlines returns the first sentence and its table: for a host that defers tools, one before that of the total.
func (v tokenView) headlines() (titles []string, tables []tokenSection) {
	if v.Startup == nil {
		return []string{"Loading the " + v.subject() + " adds to every request:"},
			[]tokenSection{v.totals(v.Cost(), false)}
	}
	defers := "defers the"
	if v.Startup.AlwaysLoaded > 0 {
		defers = "has"
	}
	atStart := fmt.Sprintf("%s %s %s.\nAt the start it loads %s:", v.Startup.Host, defers, v.subject(), v.Startup.Loads)
	titles = []string{atStart, "If all were loaded:"}
	return titles, []tokenSection{v.totals(v.Startup.Cost, true), v.totals(v.Cost(), false)}
}

func (v tokenView) totals(cost tokencount.Cost, atStart bool) tokenSection {
	s := tokenSection{
		rows: [][]string{{"Model", "Tokens", "Of " + term.Number(v.ContextWindow), ""}}, figures: []int{1, 2},
	}
	add := func(model tokencount.Model, tokens, overhead int) {
		mark, basis := "~", "estimate"
		switch {
		case model.IsClaude() && (atStart || model.IsEstimate()):
			basis = "estimate for " + v.ClaudeModel
		case model.IsClaude():
			mark, basis = "", "as billed for "+v.ClaudeModel
		case model.IsEstimate():
			basis = "estimate, checked only on small tools"
			overhead = 0
		case v.Exact && !model.IsEstimate() && !atStart:
			mark, basis = "", "exact count of the JSON"
		}
		if overhead > 0 && !atStart {
			basis += ", overhead of " + term.Number(overhead) + " included"
		}
		s.add([]string{string(model), mark + term.Number(tokens), tokenShare(tokens, v.ContextWindow), basis})
	}
	add(v.Model, cost.Tokens, v.Overhead.Tokens)
	if v.showsEstimates() {
		add(tokencount.Claude, cost.Estimates.Claude, v.Overhead.Estimates.Claude)
		add(tokencount.OpenAI, cost.Estimates.OpenAI, v.Overhead.Estimates.OpenAI)
	}
	return s
}

func (v tokenView) sections() []tokenSection {
	all := []tokenSection{
		v.servers(), v.tools(), v.breakdowns(), v.savings(true), v.savings(false), v.loading(), v.routes(),
	}
	return slices.DeleteFunc(all, func(s tokenSection) bool { return len(s.rows) < 2 })
}

func (v tokenView) more(count int, noun string) string {
	if count <= v.top {
		return ""
	}
	return "and " + term.Count(count-v.top, "more "+noun) + "; --all shows them"
}

func (v tokenView) servers() tokenSection {
	if len(v.Servers) == 1 {
		return tokenSection{}
	}
	s := newTokenSection([]string{"Server", "Tools"}, v.costHeader(), []string{"Window"})
	for _, server := range v.Servers[:min(len(v.Servers), v.top)] {
		s.add([]string{v.name(server.Name), term.Number(server.Tools)}, v.costCells(server.Cost), []string{
			tokenShare(server.Tokens, v.ContextWindow),
		})
		s.bars = append(s.bars, server.Tokens)
	}
	s.remark = v.more(len(v.Servers), "server")
	return s
}

func (v tokenView) tools() tokenSection {
	s := newTokenSection([]string{"Tool"}, v.costHeader(), []string{"Share"})
	for i := range min(len(v.Tools), v.top) {
		tool := &v.Tools[i]
		s.add([]string{v.toolName(tool)}, v.costCells(tool.Cost), []string{tokenShare(tool.Tokens, v.Total)})
		s.bars = append(s.bars, tool.Tokens)
	}
	s.remark = v.more(len(v.Tools), "tool")
	return s
}

func (v tokenView) breakdowns() tokenSection {
	s := tokenSection{
		rows: [][]string{
			{"Inside", "Description", "Schema text", "Enums", "Structure", "Costliest parameters"},
		}, figures: []int{1, 2, 3, 4},
	}
	for i := range min(len(v.Tools), v.top) {
		b := v.Tools[i].Breakdown
		if b == nil {
			break
		}
		var parameters []string
		for _, parameter := range b.Parameters[:min(len(b.Parameters), 2)] {
			parameters = append(parameters, v.name(parameter.Name)+" "+term.Number(parameter.Tokens))
		}
		s.add([]string{
			v.toolName(&v.Tools[i]), term.Number(b.Description), term.Number(b.SchemaDescriptions),
			term.Number(b.Enums), term.Number(b.Structure),
			strings.Join(parameters, ", "),
		})
	}
	return s
}

// savings lists those that keep validation as it is, or those that change it.
func (v tokenView) savings(keepValidation bool) tokenSection {
	s := tokenSection{
		rows:    [][]string{{"Saving, same validation", v.costHeader()[0], "Share", "Tools", "--slim"}},
		figures: []int{1, 2, 3},
	}
	if !keepValidation {
		s.rows[0][0] = "Saving that changes validation"
		s.rows[0][4] = "Schema is"
	}
	for _, saving := range v.Savings {
		if saving.KeepsValidation != keepValidation {
			continue
		}
		last := string(saving.Validation)
		if saving.Slim {
			last = "yes"
		} else if keepValidation {
			last = "no"
		}
		s.add([]string{
			saving.Label, term.Number(saving.Tokens), tokenShare(saving.Tokens, v.Total), term.Number(saving.Tools),
			last,
		})
		notes := []string{saving.Help}
		for _, fix := range saving.Fixes {
			notes = append(notes, string(fix.SDK)+": "+fix.Change)
		}
		s.notes = append(s.notes, notes)
	}
	if keepValidation && v.SlimSaving > 0 {
		s.remark = fmt.Sprintf(
			"toolcrib index build --slim saves %s tokens (%s) in the bundle, with no change to the server.",
			v.marked(term.Number(v.SlimSaving)), tokenShare(v.SlimSaving, v.Total))
	}
	return s
}

func (v tokenView) loading() tokenSection {
	l := v.Loading
	s := newTokenSection([]string{"Loading"}, v.costHeader(), []string{"Share"})
	add := func(label string, cost tokencount.Cost) {
		s.add([]string{label}, v.costCells(cost), []string{tokenShare(cost.Tokens, v.Total)})
		s.bars = append(s.bars, cost.Tokens)
	}
	add("everything", l.Eager)
	add("names only", l.Names)
	add("names and summaries", l.Summaries)
	add("search, then 5 tools", l.Search)
	switch {
	case v.Startup != nil:
		s.remark = v.Startup.Host + " already loads tools lazily."
	case l.LazyPays:
		s.remark = fmt.Sprintf("Lazy loading pays: it saves %s tokens a request.",
			v.marked(term.Number(l.Eager.Tokens-l.Search.Tokens)))
	case l.Eager.Tokens < largeCatalogTokens:
		s.remark = "This catalog is small enough that lazy loading does not pay: load everything."
	default:
		s.remark = "Lazy loading does not pay: one search would load most of these few, large tools."
	}
	return s
}

const largeCatalogTokens = 6000

func (v tokenView) routes() tokenSection {
	s := newTokenSection([]string{"Route", "Tools"}, v.costHeader(), []string{
		"Window", "Names", "Summaries", "Search+5", "At most",
	})
	s.rows[0] = append(s.rows[0], "Lazy pays")
	for _, route := range v.Routes[:min(len(v.Routes), v.top)] {
		l, pays := route.Loading, "no"
		if l.LazyPays {
			pays = "yes"
		}
		s.add([]string{v.name(route.Name), term.Number(route.Tools)}, v.costCells(route.Cost), []string{
			tokenShare(route.Tokens, v.ContextWindow), term.Number(l.Names.Tokens), term.Number(l.Summaries.Tokens),
			term.Number(l.Search.Tokens), term.Number(l.SearchAtMost.Tokens), pays,
		})
	}
	s.remark = v.more(len(v.Routes), "route")
	return s
}
