package rules

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// AcrossServers is the Detail of a finding that tools of several servers have one name.
const AcrossServers = "servers"

var _ = register(&lint.Rule{
	ID: "name-collision", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "Two tools have one name, or will have once a host has renamed them.",
		Why: "A model API refuses a request that repeats a name, and a host that keeps tools in a map silently " +
			"loses one. The finding is an error if one server uses a name twice, or if two names become equal after " +
			"a target adds its prefix, replaces characters and shortens them. Names that differ only in case and " +
			"separators are a warning, as a model cannot tell them apart. The same name on several servers is a " +
			"warning, or a note if every chosen target prefixes tool names with the server's name. Where the config " +
			"has routes, tools that have no route in common do not collide.",
		Bad: "- name: search_records\n  description: Search the shop's sales records by date.\n" +
			"  inputSchema: {type: object}\n",
		Good: "- name: search_sales\n  description: Search the shop's sales records by date.\n" +
			"  inputSchema: {type: object}\n",
		Peer: "- name: search_records\n  description: Search customer records by surname.\n" +
			"  inputSchema: {type: object}\n",
	},
	Catalog: func(p *lint.Pass) {
		renamed := map[*catalog.Tool]bool{}
		for _, host := range p.Hosts {
			if host.Prefixes() && !host.Naming.HashesClashes {
				reportRenamed(p, host, renamed)
			}
		}
		for _, group := range groupTools(p.Catalog.Tools, func(t *catalog.Tool) string { return collisionKey(p, t) }) {
			reportSameName(p, group, renamed)
		}
	},
})

// collisionKey falls back on the name itself for one that is all punctuation.
func collisionKey(p *lint.Pass, t *catalog.Tool) string {
	key := nameKey.Of(p, t)
	if key != "" {
		return key + digitBreaks(t.Name)
	}
	return t.Name
}

// digitBreaks marks each separator between two digits, since scale_1_12 and scale_11_2 are different names.
func digitBreaks(name string) string {
	breaks := ""
	for i := 1; i+1 < len(name) && len(breaks) < 64; i++ {
		c := name[i]
		if (c == '_' || c == '-' || c == '.') && words.IsNumber(name[i-1:i]) && words.IsNumber(name[i+1:i+2]) {
			breaks += "/" + term.Number(len(words.Key(name[:i])))
		}
	}
	return breaks
}

// reportSameName reports tools whose names are equal but for case and separators: once for each repeated ID,
// once for each server's spellings, and once for the servers.
func reportSameName(p *lint.Pass, group []*catalog.Tool, renamed map[*catalog.Tool]bool) {
	for _, repeats := range groupTools(group, func(t *catalog.Tool) string { return t.ID }) {
		p.Report(repeats[1], repeats[1].At("name"),
			"%s is the %s of %d tools on this server; an API refuses the request, and a host keeps only one",
			quoteCut(repeats[0].Name), nameNoun(repeats[0]), len(repeats)).RelatedTo(repeats[0]).
			RelatedTo(repeats[2:]...).WithDetail("repeated").
			WithHelp("%s", renamingHelp(repeats[1], "give each a name of its own, or delete the copies"))
	}
	for _, m := range offeredTogether(p, firstOfEach(group, func(t *catalog.Tool) string { return t.ID })) {
		for _, spellings := range groupTools(m.tools, func(t *catalog.Tool) string { return t.Server.Name }) {
			if allIn(spellings, renamed) {
				continue
			}
			p.Report(spellings[0], spellings[0].At("name"), "%s differ only in case or separators%s",
				quoteFew(toolLabels(spellings)), m.where()).
				RelatedTo(spellings[1:]...).As(lint.Warning).WithDetail("spelling").
				WithHelp("%s", renamingHelp(spellings[0],
					"a model cannot tell them apart: keep one, or put what differs in the names"))
		}
		if spansServers(m.tools) {
			reportAcrossServers(p, m)
		}
	}
}

func reportAcrossServers(p *lint.Pass, m offer) {
	first := m.tools[0]
	var servers []string
	for _, t := range firstOfEach(m.tools, func(t *catalog.Tool) string { return t.Server.Name }) {
		if t.Server != first.Server {
			servers = append(servers, t.Server.Name)
		}
	}
	severity := lint.Warning
	outcome := "a host that adds no prefix keeps only one, or the API refuses the request"
	targets := p.Hosts[1:]
	switch {
	case len(targets) > 0 && !slices.ContainsFunc(targets, func(h *hosts.Host) bool { return !h.Prefixes() }):
		severity = lint.Note
		outcome = "only the server's name tells them apart"
	case len(groupTools(m.tools, func(t *catalog.Tool) string { return t.Name })) == 0:
		outcome = "only case or separators tell them apart"
	}
	p.Report(first, first.At("name"), "%s is also a tool of %s%s; %s",
		quoteCut(first.Name), joinFew(servers), m.where(), outcome).
		RelatedTo(m.tools[1:]...).As(severity).WithDetail(AcrossServers).
		WithHelp("%s", renamingHelp(first,
			"put the product or the object in the names, or keep the tools on separate routes"))
}

// reportRenamed reports different names that a host makes equal, unless an earlier host has made them so. It adds them
// to reported.
func reportRenamed(p *lint.Pass, host *hosts.Host, reported map[*catalog.Tool]bool) {
	renamed := func(t *catalog.Tool) string {
		switch name := host.Rename(namesOfServer(t), t.Name); {
		case t.Name == "":
			return ""
		case host.Naming.NumbersServers || host.Naming.Prefix == "{server}":
			// The host keeps servers apart, or how it joins the two names is not known.
			return t.Server.Name + "/" + name
		default:
			return name
		}
	}
	for _, group := range groupTools(p.Catalog.Tools, renamed) {
		group = firstOfEach(group, func(t *catalog.Tool) string { return t.ID })
		if len(group) < 2 {
			continue
		}
		for _, m := range offeredTogether(p, group) {
			if allIn(m.tools, reported) {
				continue
			}
			for _, t := range m.tools {
				reported[t] = true
			}
			first := m.tools[0]
			help := "make the names differ in letters or digits"
			if name := host.Rename(namesOfServer(first), first.Name); name != host.FullName(namesOfServer(first),
				first.Name) {
				help = "shorten the names or the server's, so that what differs is not cut off"
			}
			p.Report(first, first.At("name"), "%s renames %s to the one name %s%s, so only one can be called",
				host.Name, quoteFew(toolLabels(m.tools)), quoteCut(host.Rename(namesOfServer(first), first.Name)),
				m.where()).
				RelatedTo(m.tools[1:]...).WithDetail("renamed").WithHelp("%s", renamingHelp(first, help))
		}
	}
}

func allIn(tools []*catalog.Tool, set map[*catalog.Tool]bool) bool {
	return !slices.ContainsFunc(tools, func(t *catalog.Tool) bool { return !set[t] })
}

// firstOfEach keeps the first tool with each key.
func firstOfEach(tools []*catalog.Tool, keyOf func(*catalog.Tool) string) []*catalog.Tool {
	seen := make(map[string]bool, len(tools))
	return slices.DeleteFunc(slices.Clone(tools), func(t *catalog.Tool) bool {
		repeated := seen[keyOf(t)]
		seen[keyOf(t)] = true
		return repeated
	})
}
