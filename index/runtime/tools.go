package runtime

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

const (
	// CallToolName is the tool through which the others are called in the style [Fixed].
	CallToolName = "call_tool"
	// mostCatalogs bounds the whole surfaces that are kept in a provider's form.
	mostCatalogs  = 8
	mostOverviews = 256
)

// Tool is a definition as a model API takes it.
type Tool struct {
	index.Tool
	// ID is empty for toolcrib's own tools.
	ID string `json:"id"`
	// Parallel says that the tool is safe to run at the same time as others.
	Parallel bool `json:"parallel"`
	// Deferred says that the provider is to hold the tool back until a search finds it.
	Deferred bool `json:"deferred"`
}

// CallTool returns the definition of call_tool.
func CallTool() index.Tool {
	return index.Tool{
		Name: CallToolName,
		Description: "Call a tool by its id, once you have its inputSchema or all the parameters that you need. " +
			"The user may be asked to approve.",
		InputSchema: json.RawMessage(`{"type":"object","properties":{` +
			`"id":{"type":"string","description":"The tool's id, as search_tools gives it."},` +
			`"arguments":{"type":"object","additionalProperties":true,` +
			`"description":"Arguments that fit the tool's inputSchema."}},"required":["id"]}`),
	}
}

// Tools returns what to send with the next request.
func (t *Toolbox) Tools() ([]Tool, error) {
	tools, _, err := t.ToolsUnless("")
	return tools, err
}

// ToolsUnless is [Toolbox.Tools] with a tag for the list. If that is the known one, it returns no tools.
func (t *Toolbox) ToolsUnless(known string) (tools []Tool, tag string, err error) {
	s, style := t.session, t.options.Style
	err = s.with(style, func(set *active) error {
		// What the model had at the start stays listed after it is evicted, so that the prompt's prefix stays cached.
		listed := s.state.Loaded[:s.state.First]
		if style == Plain {
			listed = s.activeIDs(set)
		}
		hash := fnv.New64a()
		fmt.Fprint(hash, style, t.options.Provider, set.surface.Digest(), listed)
		tag = fmt.Sprint(hash.Sum64())
		if tag == known {
			return nil
		}
		if tools, err = t.list(set.surface, listed); err != nil {
			return err
		}
		return t.logStart(tools)
	})
	return tools, tag, err
}

func (t *Toolbox) list(surface *index.Surface, listed []string) ([]Tool, error) {
	if t.options.Style == Eager {
		t.session.wasEager = true
		all, err := t.catalog(surface)
		return append(slices.Clone(all), Tool{Tool: ReadResultTool()}), err
	}
	shown, err := t.fit(surface, listed)
	tools := append(t.ownTools(surface), shown...)
	if err != nil || t.options.Style != Deferred {
		return tools, err
	}
	held, err := t.heldBack(surface, listed)
	return append(tools, held...), err
}

func (t *Toolbox) ownTools(surface *index.Surface) []Tool {
	search := index.SearchTool()
	others := []Tool{{Tool: index.LoadTool()}}
	switch {
	case t.options.Style.isNative():
		search.Description = "Find tools for a task, and load them so that you can call them. Most tools are not " +
			"loaded until you search for them. If nothing fits, search again in other words."
		others = nil
	case t.options.Style == Fixed:
		search.Description = "Find tools for a task, then call them with " + CallToolName + ". " +
			"Give every step of the task at once. Use " + index.LoadToolName +
			" only if a result does not show the parameters that you need."
		call := CallTool()
		call.InputSchema = withNote(call.InputSchema, "id", t.suggestions(surface))
		others = append(others, Tool{Tool: call})
	}
	overview := " By server, with the number of tools and their subjects: " + t.overview(surface) + "."
	search.InputSchema = withNote(search.InputSchema, "query", overview)
	return slices.Concat([]Tool{{Tool: search}}, others, []Tool{{Tool: ReadResultTool()}})
}

// withNote adds to the description of a parameter. Some providers refuse a tool whose own description is long.
func withNote(inputSchema json.RawMessage, parameter, note string) json.RawMessage {
	root, _ := document.ParseValue("schema.json", inputSchema) // It is one of toolcrib's own.
	root.Get("properties", parameter, "description").Text += note
	return root.AppendJSON(nil)
}

// suggestions lists the cards of the tools that matched the first message. A card costs a fraction of a definition, and
// often spares the model a search.
func (t *Toolbox) suggestions(surface *index.Surface) string {
	var lines []string
	for _, id := range t.session.state.Suggested {
		if card, err := surface.Card(id); err == nil && card.SchemaError == "" && card.Deprecated == "" {
			lines = append(lines, "\n"+term.Line(fmt.Sprintf("%s(%s): %s", card.ID, card.Parameters, card.Summary)))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return " These may suit the request, and need no search:" + strings.Join(lines, "")
}

// logStart records what the model really has at the start, which a session alone cannot know.
func (t *Toolbox) logStart(tools []Tool) error {
	s := t.session
	if !s.owesStart || !s.runtime.IsLogging() {
		return nil
	}
	s.owesStart = false
	model := tokencount.Model(s.runtime.Bundle().TokenModel())
	count, tokens := 0, 0
	for _, tool := range tools {
		if !tool.Deferred {
			count++
			tokens += model.Count(tokencount.Offered(tool.Tool))
		}
	}
	return s.checks.LogStart(count, tokens)
}

// fit returns those of the tools that the surface has and the provider takes, in the order given.
func (t *Toolbox) fit(surface *index.Surface, ids []string) ([]Tool, error) {
	var tools []Tool
	for _, id := range ids {
		definition, err := surface.Load(id)
		if errors.Is(err, index.ErrUnknownTool) {
			continue
		} else if err != nil {
			return nil, err
		}
		if fitted, ok := t.fitter.Fit(definition); ok {
			tools = append(tools, Tool{Tool: fitted, ID: id, Parallel: definition.Parallel})
		}
	}
	return tools, nil
}

// heldBack returns every tool that the model does not see at the start.
func (t *Toolbox) heldBack(surface *index.Surface, listed []string) ([]Tool, error) {
	all, err := t.catalog(surface)
	var held []Tool
	for _, tool := range all {
		if !slices.Contains(listed, tool.ID) {
			tool.Deferred = true
			held = append(held, tool)
		}
	}
	// The conversation may still refer to a tool that a new bundle has withdrawn, and the provider would refuse all of
	// it.
	for _, id := range t.session.state.Loaded {
		if _, err := surface.Card(id); err != nil {
			gone := index.Definition{Card: index.Card{ID: id}, Description: "This tool is not available."}
			held = append(held, Tool{Tool: gone.Tool(), ID: id, Deferred: true})
		}
	}
	return held, err
}

// catalogs holds what has been worked out from whole surfaces, for as long as each is in use.
type catalogs struct {
	mu        sync.Mutex
	tools     map[catalogKey][]Tool
	overviews map[weak.Pointer[index.Surface]]string
}

type catalogKey struct {
	surface  weak.Pointer[index.Surface]
	provider string
}

func (t *Toolbox) overview(surface *index.Surface) string {
	c, key := &t.session.runtime.catalogs, weak.Make(surface)
	c.mu.Lock()
	defer c.mu.Unlock()
	if known, ok := c.overviews[key]; ok {
		return known
	}
	if c.overviews == nil || len(c.overviews) == mostOverviews {
		c.overviews = map[weak.Pointer[index.Surface]]string{}
	}
	c.overviews[key] = surface.Overview()
	return c.overviews[key]
}

// catalog returns all of a surface that the provider takes. Do not change it.
func (t *Toolbox) catalog(surface *index.Surface) ([]Tool, error) {
	c, key := &t.session.runtime.catalogs, catalogKey{weak.Make(surface), t.options.Provider}
	c.mu.Lock()
	defer c.mu.Unlock()
	if known, ok := c.tools[key]; ok {
		return known, nil
	}
	definitions, err := surface.LoadAll()
	if err != nil {
		return nil, err
	}
	tools := parallel.Map(definitions, func(definition index.Definition) Tool {
		fitted, ok := t.fitter.Fit(definition)
		if !ok {
			return Tool{}
		}
		return Tool{Tool: fitted, ID: strings.Clone(definition.ID), Parallel: definition.Parallel}
	})
	tools = slices.DeleteFunc(tools, func(tool Tool) bool { return tool.ID == "" })
	if err := t.fitter.CheckCount(len(tools)); err != nil {
		return nil, err
	}
	maps.DeleteFunc(c.tools, func(old catalogKey, _ []Tool) bool { return old.surface.Value() == nil })
	if c.tools == nil || len(c.tools) == mostCatalogs {
		c.tools = map[catalogKey][]Tool{}
	}
	c.tools[key] = tools
	return tools, nil
}
