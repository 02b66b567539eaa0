package lint

import (
	"fmt"
	"slices"
	"sync"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Pass is what a rule sees, and how it reports. One goroutine uses it at a time.
type Pass struct {
	*run
	rule     *enabledRule
	findings []*Finding
	visit    visit
}

// Report records a finding at a node of a tool's definition.
func (p *Pass) Report(t *catalog.Tool, at *document.Node, format string, args ...any) *Finding {
	return p.report(placeIn(t, at), format, args)
}

// ReportServer records a finding about a server, at a node of its File such as its List.
func (p *Pass) ReportServer(s *catalog.Server, at *document.Node, format string, args ...any) *Finding {
	return p.report(Place{Server: s.Name, Source: s.File, Live: s.Live, server: s, node: at}, format, args)
}

// ReportCatalog records a finding about the whole catalog or a route. Give each of a rule's a Detail.
// It points at the first server's list of tools.
func (p *Pass) ReportCatalog(format string, args ...any) *Finding {
	first := p.Catalog.Servers[0]
	return p.report(Place{Source: first.File, Live: first.Live, server: first, node: first.List}, format, args)
}

// ReportConfig records a finding at a place in toolcrib.yaml.
func (p *Pass) ReportConfig(at document.Position, format string, args ...any) *Finding {
	return p.report(Place{Position: at, Source: p.ConfigFile}, format, args)
}

func (p *Pass) report(at Place, format string, args []any) *Finding {
	finding := &Finding{
		Rule: p.rule.ID, Severity: p.rule.Severity, Place: at, Message: fmt.Sprintf(format, args...),
		Related: []Place{}, cause: p.rule.Cause,
	}
	p.findings = append(p.findings, finding)
	return finding
}

// OptionsOf returns the running rule's options.
func OptionsOf[T any](p *Pass) *T { return p.rule.options.(*T) }

// Rules share work through five kinds of value, which differ in how long they are kept. The caller of an Of method must
// not change the result.

// PerRun is work that is done at most once in a run. It may read only outlines: see catalog.Catalog.InTurn.
type PerRun[T any] struct{ Compute func(*Pass) T }

// Of returns the result.
func (s *PerRun[T]) Of(p *Pass) T {
	cells := cellsIn[T](&p.shared, s, 1)
	return cells[0].get(func() T { return s.Compute(p) })
}

// A Fact is something small about a tool that is kept to the end of the run, for Catalog hooks to compare. It must hold
// no node. If working it out takes the tool's tree, ask for it first in the rule's Gather hook.
type Fact[T any] struct{ Compute func(*Pass, *catalog.Tool) T }

// Of returns the result.
func (s *Fact[T]) Of(p *Pass, t *catalog.Tool) T {
	cells := cellsIn[T](&p.shared, s, len(p.Catalog.Tools))
	return cells[t.Index].get(func() T { return s.Compute(p, t) })
}

// PerServer is work that is done at most once for a server, and dropped when the server has been checked.
type PerServer[T any] struct {
	Compute func(*Pass, *catalog.Server) T
}

// Of returns the result.
func (s *PerServer[T]) Of(p *Pass, server *catalog.Server) T {
	cells := cellsIn[T](p.sharedBy[server], s, 1)
	return cells[0].get(func() T { return s.Compute(p, server) })
}

// PerTool is work that is done at most once for a tool, and dropped when the tool's server has been checked.
type PerTool[T any] struct{ Compute func(*Pass, *catalog.Tool) T }

// Of returns the result.
func (s *PerTool[T]) Of(p *Pass, t *catalog.Tool) T {
	siblings := t.Server.Tools
	cells := cellsIn[T](p.sharedBy[t.Server], s, len(siblings))
	return cells[t.Index-siblings[0].Index].get(func() T { return s.Compute(p, t) })
}

// cellsIn returns the cells that a store has for a key, and makes them if it has none.
func cellsIn[T any](store *sync.Map, key any, count int) []onceCell[T] {
	cells, found := store.Load(key)
	if !found {
		cells, _ = store.LoadOrStore(key, make([]onceCell[T], count))
	}
	return cells.([]onceCell[T])
}

// PerVisit is work that is kept only while one tool goes through all the rules.
type PerVisit[T any] struct{ Compute func(*Pass, *catalog.Tool) T }

// A visit holds the PerVisit values of the tool that is being checked.
type visit struct {
	tool         *catalog.Tool
	keys, values []any
}

// Of returns the result.
func (s *PerVisit[T]) Of(p *Pass, t *catalog.Tool) T {
	if t != p.visit.tool {
		return s.Compute(p, t)
	}
	i := slices.Index(p.visit.keys, any(s))
	if i >= 0 {
		return p.visit.values[i].(T)
	}
	value := s.Compute(p, t)
	p.visit.keys = append(p.visit.keys, s)
	p.visit.values = append(p.visit.values, value)
	return value
}

type onceCell[T any] struct {
	once  sync.Once
	value T
}

func (c *onceCell[T]) get(compute func() T) T {
	c.once.Do(func() { c.value = compute() })
	return c.value
}
