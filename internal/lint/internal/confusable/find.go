package confusable

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// Kind is why tools are confusable.
type Kind int

// The kinds.
const (
	// Synonyms have names that mean the same.
	Synonyms Kind = iota + 1
	// Twins have the same parameters, and nothing says how their names differ.
	Twins
	// Umbrella is a pair whose second tool does the first one's job among others.
	Umbrella
)

// Group is tools that are all confusable with the first.
type Group struct {
	Kind  Kind
	Tools []*catalog.Tool
	// Parameter is how an umbrella does the other tool's job, with Value if it is an enum. Both may be empty.
	Parameter, Value string
	// Shared names the parameters that the first two have in common, and Own those of each that the other lacks.
	Shared []string
	Own    [2][]string
}

// A tool is compared with at most this many others under each of its keys, which keeps the work linear.
const mostCompared = 16

// Finder looks for confusable tools.
type Finder struct {
	// Read returns the reading of a tool.
	Read func(*catalog.Tool) *reading.Tool
	// Together reports whether a model can be offered both tools.
	Together func(a, b *catalog.Tool) bool
}

// Within returns the confusable tools of one server.
func (f Finder) Within(s *catalog.Server) []Group {
	profiles := profilesOf(s.Tools, f.Read)
	synonyms := f.groupEquals(profiles, Synonyms, meaningKey, func(a, b *profile) bool {
		return areSynonyms(a, b) && (callKey(a) == "" || callKey(a) != callKey(b) || !areTwins(a, b))
	})
	return slices.Concat(synonyms, f.groupEquals(profiles, Twins, callKey, areTwins), f.findUmbrellas(profiles))
}

// meaningKey is the same for names with one action and the same objects.
func meaningKey(p *profile) string {
	if p.action == "" {
		return ""
	}
	return p.action + " " + strings.Join(slices.Sorted(slices.Values(p.name.Objects)), " ")
}

// callKey is the same for tools with one action and the same several parameters.
func callKey(p *profile) string {
	parameters := p.Parameters()
	if p.action == "" || len(parameters) < 2 || p.InputSchema.Get("required") == nil {
		return ""
	}
	keys := []string{p.action}
	for _, parameter := range parameters {
		keys = append(keys, parameter.Key)
	}
	slices.Sort(keys[1:])
	return strings.Join(keys, "\x00")
}

// groupEquals puts each tool in the group of the first earlier tool that has its key and is confusable with it.
// A thousand generated copies are then one finding.
func (f Finder) groupEquals(
	all []*profile, kind Kind, key func(*profile) string, confusable func(a, b *profile) bool,
) []Group {
	var members [][]*profile
	// candidates holds, for each key, places in members.
	candidates := map[string][]int{}
	for _, p := range all {
		k := key(p)
		if k == "" {
			continue
		}
		recent := candidates[k][max(len(candidates[k])-mostCompared, 0):]
		i := slices.IndexFunc(recent, func(at int) bool {
			first := members[at][0]
			return confusable(first, p) && f.canBeConfused(first, p, kind)
		})
		if i >= 0 {
			members[recent[i]] = append(members[recent[i]], p)
		} else {
			candidates[k] = append(candidates[k], len(members))
			members = append(members, []*profile{p})
		}
	}
	var groups []Group
	for _, group := range members {
		if len(group) > 1 {
			groups = append(groups, newGroup(kind, group...))
		}
	}
	return groups
}

// findUmbrellas pairs each tool with at most one wider tool. That shares an object with it, or names none.
func (f Finder) findUmbrellas(profiles []*profile) []Group {
	byObject := map[string][]*profile{}
	for _, p := range profiles {
		for _, object := range p.name.Objects {
			byObject[object] = append(byObject[object], p)
		}
		if len(p.name.Objects) == 0 {
			byObject[""] = append(byObject[""], p)
		}
	}
	// The widest tools have the shortest names, and only the first few under each object are tried.
	for object, tools := range byObject {
		slices.SortStableFunc(tools, func(a, b *profile) int { return len(a.name.Objects) - len(b.name.Objects) })
		byObject[object] = tools[:min(len(tools), 4*mostCompared)]
	}
	var groups []Group
	for _, narrow := range profiles {
		for _, object := range append(slices.Clip(narrow.name.Objects), "") {
			if group, found := f.firstUmbrella(byObject[object], narrow); found {
				groups = append(groups, group)
				break
			}
		}
	}
	return groups
}

func (f Finder) firstUmbrella(candidates []*profile, narrow *profile) (Group, bool) {
	for _, wide := range candidates {
		if wide == narrow {
			continue
		}
		how := wayOf(wide, narrow)
		if how != nil && f.canBeConfused(narrow, wide, Umbrella) {
			group := newGroup(Umbrella, narrow, wide)
			group.Parameter, group.Value = how.parameter, how.value
			return group, true
		}
	}
	return Group{}, false
}

func (f Finder) canBeConfused(a, b *profile, kind Kind) bool {
	return f.Together(a.Tool, b.Tool) && !toldApart(a, b, kind)
}

func newGroup(kind Kind, members ...*profile) Group {
	a, b := members[0].arguments(), members[1].arguments()
	group := Group{Kind: kind, Shared: a.sharedWith(b), Own: [2][]string{a.besides(b), b.besides(a)}}
	for _, member := range members {
		group.Tools = append(group.Tools, member.Tool)
	}
	return group
}
