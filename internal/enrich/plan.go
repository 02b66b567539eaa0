// Package enrich has a language model read tools, and turns its answers into notes.
//
// A Plan holds the prompts for all that the notes lack. Each is sent to an API or written to a file, and Plan.Accept
// keeps the part of the answer that can be checked against the tools.
package enrich

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/notes"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// DefaultBatch is the most tools that one prompt asks about. Their answer then takes some 6,000 tokens, which any
// current model can write at once.
const DefaultBatch = 60

const (
	// For each tool that a prompt may ask about, it has this many tokens for such tools, and for the server's others.
	askedTokensPerTool   = 250
	contextTokensPerTool = 50
	// linksPerTool is how many of its likely twins a tool is kept with, or shown beside.
	linksPerTool = 6
)

//go:embed prompt_*.md
var promptFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(promptFiles, "*.md"))
})

// Options are the choices of one run.
type Options struct {
	// Batch is the most tools that one prompt asks about, by default DefaultBatch.
	Batch int
	// Languages lists those to write requests in, besides English and Chinese.
	Languages []string
}

// A Prompt is one question for a model.
type Prompt struct {
	// Name is fit for a file. It changes when any tool that is asked about does.
	Name string
	Text string
	// Tokens is the size of Text in o200k.
	Tokens int

	// A prompt asks either about some tools of one server, or about pairs of tools of different servers.
	asked []*catalog.Tool
	pairs []pair
}

// A Plan is the prompts that would bring a catalog's notes up to date.
type Plan struct {
	Prompts []*Prompt
	// Tools and Pairs count what the prompts ask about.
	Tools, Pairs int

	notes   *notes.Set
	options Options
}

// NewPlan asks about each tool that is new or has changed, and about the likely twins on different servers that have
// not been compared.
func NewPlan(c *catalog.Catalog, set *notes.Set, options Options) *Plan {
	options.Batch = cmp.Or(options.Batch, DefaultBatch)
	p := &Plan{notes: set, options: options}
	for _, server := range c.Servers {
		p.addServer(server)
	}
	p.addPairs(c)
	return p
}

// Tokens returns the size of all the prompts.
func (p *Plan) Tokens() int {
	total := 0
	for _, prompt := range p.Prompts {
		total += prompt.Tokens
	}
	return total
}

// isDue reports whether a model has yet to read a tool as it is, or to write its requests in one of the languages.
func isDue(set *notes.Set, tool *catalog.Tool, languages []string) bool {
	entry := set.Entry(tool)
	if entry == nil {
		return true
	}
	return slices.ContainsFunc(languages, func(language string) bool {
		return !slices.Contains(entry.Languages, language)
	})
}

func (p *Plan) addServer(server *catalog.Server) {
	tools := p.notes.Readable(server)
	lines := map[int]string{}
	tokens := map[int]int{}
	for place, tool := range tools {
		if isDue(p.notes, tool, p.options.Languages) {
			lines[place] = describe(tool, tool.Name)
			tokens[place] = tokencount.O200k.Text(lines[place])
		}
	}
	if len(lines) == 0 {
		return
	}
	nearest := nearestTools(tools, linksPerTool, nil)
	for _, b := range split(tokens, nearest, limits{p.options.Batch, p.options.Batch * askedTokensPerTool}) {
		prompt := &Prompt{}
		page := struct {
			Server, OtherLanguages string
			Asked, Context         []string
		}{
			Server:         string(document.AppendQuoted(nil, server.Name)),
			OtherLanguages: otherLanguages(p.options.Languages),
			Context:        p.contextFor(b, tools, nearest),
		}
		for _, place := range b.places {
			prompt.asked = append(prompt.asked, tools[place])
			page.Asked = append(page.Asked, lines[place])
		}
		p.Tools += len(prompt.asked)
		p.add(prompt, server.Name, prompt.asked, "prompt_server.md", page)
	}
}

func otherLanguages(configured []string) string {
	text := "Chinese, or in English if the description is not in English"
	if len(configured) > 0 {
		text += ", and one more in each of these languages: " + strings.Join(configured, ", ")
	}
	return text
}

// contextFor describes the server's tools that are not in a batch, as many as fit, its tools' likely twins first.
func (p *Plan) contextFor(b *batch, tools []*catalog.Tool, nearest [][]link) []string {
	var links []link
	shown := map[int]bool{}
	for _, place := range b.places {
		links = append(links, nearest[place]...)
		shown[place] = true
	}
	slices.SortFunc(links, strongerFirst)

	var lines []string
	room := p.options.Batch * contextTokensPerTool
	show := func(place int) {
		if !shown[place] {
			shown[place] = true
			line := describeBriefly(tools[place])
			lines = append(lines, line)
			room -= tokencount.O200k.Text(line)
		}
	}
	for i := 0; i < len(links) && room > 0; i++ {
		show(links[i].to)
	}
	for place := 0; place < len(tools) && room > 0; place++ {
		show(place)
	}
	slices.Sort(lines)
	return lines
}

// add completes a prompt that is about some tools.
func (p *Plan) add(prompt *Prompt, subject string, tools []*catalog.Tool, templateName string, page any) {
	digest := sha256.New()
	for _, tool := range tools {
		fmt.Fprintln(digest, tool.ID, p.notes.Hash(tool))
	}
	fmt.Fprintln(digest, p.options.Languages)
	prompt.Name = fmt.Sprintf("%s-%x", subject, digest.Sum(nil)[:4])

	var text strings.Builder
	if err := templates().ExecuteTemplate(&text, templateName, page); err != nil {
		// The templates and their data are both ours.
		panic(err)
	}
	prompt.Text = text.String()
	prompt.Tokens = tokencount.O200k.Text(prompt.Text)
	p.Prompts = append(p.Prompts, prompt)
}
