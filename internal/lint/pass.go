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
	return p.report(Place{Server: s.Name, Source: s.File, Live: s.Live, node: at}, format, args)
}

// ReportCatalog records a finding about the whole catalog or a route. Give each of a rule's a Detail.
// It points at the first server's list of tools.
func (p *Pass) ReportCatalog(format string, args ...any) *Finding {
	first := p.Catalog.Servers[0]
	return p.report(Place{Source: first.File, Live: first.Live, node: first.List}, format, args)
}

// ReportConfig records a finding at a place in toolcrib.yaml.
func (p *Pass) ReportConfig(at document.Position, format string, args ...any) *Finding {
	return p.report(Place{Position: at, Source: p.ConfigFile}, format, args)
}

func (p *Pass) report(at Place, format string, args []any) *Finding {
	finding := &Finding{Rule: p.rule.ID, Severity: p.rule.Severity, Place: at, Message: fmt.Sprintf(format, args...), Related: []Place{}}
	p.findings = append(p.findings, finding)
	return finding
}

// OptionsOf returns the running rule's options.
func OptionsOf[T any](p *Pass) *T { return p.rule.options.(*T) }

// PerRun is work that rules share, done at most once in a run.
type PerRun[T any] struct{ Compute func(*Pass) T }

// Of returns the result, which the caller must not change.
func (s *PerRun[T]) Of(p *Pass) T {
	cell, found := p.shared.Load(s)
	if !found {
		cell, _ = p.shared.LoadOrStore(s, new(onceCell[T]))
	}
	return cell.(*onceCell[T]).get(func() T { return s.Compute(p) })
}

// PerTool is work that rules share, done at most once for each tool.
type PerTool[T any] struct{ Compute func(*Pass, *catalog.Tool) T }

// Of returns the result, which the caller must not change.
func (s *PerTool[T]) Of(p *Pass, t *catalog.Tool) T {
	cells, found := p.shared.Load(s)
	if !found {
		cells, _ = p.shared.LoadOrStore(s, make([]onceCell[T], len(p.Catalog.Tools)))
	}
	return cells.([]onceCell[T])[t.Index].get(func() T { return s.Compute(p, t) })
}

// PerVisit is work that rules share while one tool goes through them all. Unlike a PerTool value, it is then dropped.
type PerVisit[T any] struct{ Compute func(*Pass, *catalog.Tool) T }

// A visit holds the PerVisit values of the tool that is being checked.
type visit struct {
	tool         *catalog.Tool
	keys, values []any
}

// Of returns the result, which the caller must not change.
func (s *PerVisit[T]) Of(p *Pass, t *catalog.Tool) T {
	if t != p.visit.tool {
		return s.Compute(p, t)
	}
	if i := slices.Index(p.visit.keys, any(s)); i >= 0 {
		return p.visit.values[i].(T)
	}
	value := s.Compute(p, t)
	p.visit.keys, p.visit.values = append(p.visit.keys, s), append(p.visit.values, value)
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
