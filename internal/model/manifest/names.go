package manifest

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// A claim is a server and the names that it can take.
type claim struct {
	server *catalog.Server
	// steps holds the server's own name, then those of the directories above it, nearest first.
	steps []string
	// configured says that the config gave the name, which therefore stays.
	configured bool
}

// nameServers joins the files that make one server, and tells other servers of one name apart by their directories.
func nameServers(inputs []*input) []*catalog.Server {
	var servers []*catalog.Server
	joined := map[string]*catalog.Server{}
	byName := map[string][]*claim{}
	for _, in := range inputs {
		c, identity := claimFor(in)
		first := joined[identity]
		if first != nil {
			first.KeepTree()
			in.server.KeepTree()
			first.Tools = append(first.Tools, in.server.Tools...)
			first.BuiltIns = first.BuiltIns + in.server.BuiltIns
			first.NoSchemas = first.NoSchemas || in.server.NoSchemas
			if in.server.NextCursor != nil {
				first.File = in.server.File
				first.List = in.server.List
				first.NextCursor = in.server.NextCursor
			}
			continue
		}
		in.server.Name = c.steps[0]
		joined[identity] = in.server
		servers = append(servers, in.server)
		byName[c.steps[0]] = append(byName[c.steps[0]], c)
	}
	taken := map[string]bool{}
	for name := range byName {
		taken[name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if len(byName[name]) > 1 {
			tellApart(byName[name], taken)
		}
	}
	return servers
}

// claimFor also returns what the files of one server have in common.
func claimFor(in *input) (c *claim, identity string) {
	if in.path == "-" {
		return &claim{server: in.server, steps: []string{"stdin"}}, "-"
	}
	if in.configured != "" {
		return &claim{in.server, []string{in.configured}, true}, "config:" + in.configured
	}
	identity, _ = filepath.Abs(in.path)
	path := strings.TrimSuffix(identity, filepath.Ext(identity))
	if in.lone {
		identity = filepath.Dir(identity)
		path = identity
	}
	c = &claim{server: in.server}
	for _, step := range slices.Backward(strings.Split(filepath.ToSlash(path), "/")) {
		step = catalog.CleanName(step)
		if step != "" || len(c.steps) == 0 {
			c.steps = append(c.steps, cmp.Or(step, "tools"))
		}
	}
	return c, identity
}

// tellApart puts before each name the fewest directories that tell the most names apart: a/tools.json is a.tools.
// Files in one directory, such as tools.json and tools.yaml, are then numbered.
func tellApart(claims []*claim, taken map[string]bool) {
	depth, distinct := 1, 1
	deepest := slices.MaxFunc(claims, func(a, b *claim) int { return len(a.steps) - len(b.steps) })
	for tried := 2; tried <= len(deepest.steps) && distinct < len(claims); tried++ {
		names := map[string]bool{}
		for _, c := range claims {
			names[c.name(tried)] = true
		}
		if len(names) > distinct {
			depth, distinct = tried, len(names)
		}
	}
	taken[claims[0].steps[0]] = slices.ContainsFunc(claims, func(c *claim) bool { return c.configured })
	slices.SortFunc(claims, func(a, b *claim) int { return strings.Compare(a.server.File.Name, b.server.File.Name) })
	for _, c := range claims {
		if !c.configured {
			c.server.Name = Unique(c.name(depth), taken)
			c.server.Contested = c.steps[0]
		}
	}
}

func (c *claim) name(depth int) string {
	steps := slices.Clone(c.steps[:min(depth, len(c.steps))])
	slices.Reverse(steps)
	return strings.Join(steps, ".")
}

// Unique returns name or, if that is taken, name with a number after it, and marks the result as taken.
// Letter case does not tell two of its results apart, since their snapshots would be one file on macOS and Windows.
func Unique(name string, taken map[string]bool) string {
	unique := name
	for n := 2; taken[unique] || taken[strings.ToLower(unique)]; n++ {
		unique = name + "-" + strconv.Itoa(n)
	}
	taken[unique] = true
	taken[strings.ToLower(unique)] = true
	return unique
}
