package rules

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

var hostDefects = &lint.PerVisit[[]*hosts.Defect]{Compute: func(p *lint.Pass, t *catalog.Tool) []*hosts.Defect {
	return hosts.Inspect(p.Hosts, hosts.Tool{
		Server: namesOfServer(t), NameNoun: nameNoun(t),
		Name: t.Definition.Get("name"), Description: t.Definition.Get("description"),
		Sites: checkedSchemas.Of(p, t).input.sites, OutputSites: checkedSchemas.Of(p, t).output.sites,
	})
}}

func namesOfServer(t *catalog.Tool) hosts.Server {
	return hosts.Server{Key: t.Server.Name, SelfName: t.Server.SelfName, Title: t.Server.Title}
}

// reportDefects returns the hook of a rule that reports where a tool breaks the targets' limits for some checks.
func reportDefects(checks ...hosts.Check) func(*lint.Pass, *catalog.Tool) {
	return func(p *lint.Pass, t *catalog.Tool) {
		for _, defect := range hostDefects.Of(p, t) {
			if !slices.Contains(checks, defect.Check) {
				continue
			}
			finding := p.Report(t, defect.Node, "%s", defect.Fact).As(lint.Warning).Hurting(defect.Harm)
			finding.Help = defect.Help
			if defect.Node == t.Definition.Get("name") {
				finding.Help = renamingHelp(t, defect.Help)
			}
			if len(checks) > 1 {
				finding.WithDetail(string(defect.Check))
			}
			if defect.Habit != "" {
				finding.PartOf(repeated(defect.Habit + " " + defect.Harm.String()))
			}
			if defect.AtKey {
				finding.AtKey()
			}
			switch defect.Check {
			case hosts.RootWithoutProperties:
				finding.SafeFix(setting(document.NewObject(), "inputSchema", "properties"), `add empty "properties"`)
			case hosts.NameCharacters:
				// Only punctuation is replaced: letters of another script would be lost.
				rename(p, finding, strings.Join(strings.FieldsFunc(t.Name, func(r rune) bool {
					return r < utf8.RuneSelf && !isPortable(r)
				}), "_"))
			}
		}
	}
}

const targetSeverities = " The finding is an error if a target is documented to refuse the tool. It is a warning " +
	"if the target only alters the tool, or if the refusal is known only from bug reports."

// A load is a set of tools that a host is offered at once.
type load struct {
	subject string
	tools   []*catalog.Tool
	report  func(format string, args ...any) *lint.Finding
}

// reportLoads reports each route, or else each server and the whole catalog, that exceeds a limit on one request.
func reportLoads(p *lint.Pass, check hosts.Check, unit, help string, measure func(*catalog.Tool) int) {
	limits := hosts.HarmOf(p.Hosts, check)
	if len(limits) == 0 {
		return
	}
	judge := func(l load, limits hosts.Harm) hosts.Harm {
		size := 0
		for _, tool := range l.tools {
			size += measure(tool)
		}
		harm := limits.Over(size)
		if len(harm) > 0 {
			finding := l.report("%s %s %s", l.subject, term.Number(size), unit).WithHelp("%s", help).As(lint.Warning).
				Hurting(harm)
			finding.WithAmount(size, unit)
			finding.WithDetail(strings.TrimSpace(string(check) + " " + finding.Detail))
		}
		return harm
	}
	if len(p.Catalog.Routes) > 0 {
		for _, name := range slices.Sorted(maps.Keys(p.Catalog.Routes)) {
			judge(routeLoad(p, name), limits)
		}
		return
	}
	// A limit that one server breaks alone is not reported again for the sum.
	unbroken := slices.Clone(limits)
	for _, server := range p.Catalog.Servers {
		report := func(format string, args ...any) *lint.Finding {
			return p.ReportServer(server, server.List, format, args...)
		}
		harm := judge(load{"the server has", server.Tools, report}, limits)
		unbroken = slices.DeleteFunc(unbroken, func(b hosts.Breach) bool { return slices.Contains(harm, b) })
	}
	tools := catalog.HeaviestModes(p.Catalog.Tools, measure)
	servers := len(firstOfEach(tools, func(t *catalog.Tool) string { return t.Server.Name }))
	judge(load{"together the " + term.Count(servers, "server") + " have", tools, p.ReportCatalog}, unbroken)
}

func routeLoad(p *lint.Pass, name string) load {
	route := p.Catalog.Routes[name]
	tools := slices.DeleteFunc(slices.Clone(p.Catalog.Tools), func(t *catalog.Tool) bool { return !route.Admits(t.ID) })
	return load{"the route " + name + " has", tools, func(format string, args ...any) *lint.Finding {
		if p.ConfigFile == nil {
			return p.ReportCatalog(format, args...).WithDetail(name)
		}
		return p.ReportConfig(p.ConfigFile.KeyPosition(p.ConfigFile.Roots[0].Get("routes", name)), format, args...).
			WithDetail(name)
	}}
}
