package diff

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/glob"
	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Config is the diff section of toolcrib.yaml.
type Config struct {
	FailOn         Level            `json:"fail_on" enum:"breaking risky safe never" doc:"The level from which a change fails the run. By default breaking."`
	MaxTokenGrowth Growth           `json:"max_token_growth" doc:"The most that the catalog's cost may grow: a number of tokens, or a percentage such as 10%."`
	Levels         map[string]Level `json:"levels" enum:"breaking risky safe" doc:"Overrides the level of a kind of change."`
	Accept         []Acceptance     `json:"accept" doc:"Intended changes, each with its reason."`
}

// Acceptance lets an intended change pass.
type Acceptance struct {
	Tool   string `json:"tool" required:"true" doc:"A tool ID, in which * matches any run of characters. A renamed tool has its old ID, and * also covers routes and roles."`
	Change string `json:"change" required:"true" doc:"The kind of change, such as tool-removed. It may hold *."`
	Path   string `json:"path" doc:"Only the change to this property, scope, tenant, route or role. It may hold *."`
	Reason string `json:"reason" required:"true" doc:"Why the change is intended."`
	At     document.Position
}

// DecodeNode also checks the names of kinds.
func (c *Config) DecodeNode(f *document.File, n *document.Node) error {
	type plain Config
	if err := f.Decode(n, (*plain)(c)); err != nil {
		return err
	}
	known := slices.Collect(maps.Keys(kinds()))
	for _, level := range n.Get("levels").Members() {
		if !slices.Contains(known, level.Key) {
			return f.KeyErrorf(level, "%v", suggest.Unknown("change", level.Key, known))
		}
	}
	for _, entry := range n.Get("accept").Elements() {
		change := entry.Get("change")
		if !slices.ContainsFunc(known, func(name string) bool { return glob.Match(change.Text, name) }) {
			return f.Errorf(change, "%v", suggest.Unknown("change", change.Text, known))
		}
	}
	return nil
}

func (a *Acceptance) covers(change *Change) bool {
	return glob.Match(a.Change, change.Kind) && glob.Match(a.Tool, change.ID()) &&
		(a.Path == "" || glob.Match(a.Path, change.Path))
}

// Growth limits the rise in tokens: "500", "10%", or "" for no limit. It serves as a flag too.
type Growth string

// DecodeNode reads a number or a percentage.
func (g *Growth) DecodeNode(f *document.File, n *document.Node) error {
	if err := g.Set(n.Text); err != nil {
		return f.Errorf(n, "%s: %v", n.Key, err)
	}
	return nil
}

// Set checks and stores a limit.
func (g *Growth) Set(text string) error {
	limit, _ := Growth(text).parse()
	if math.IsNaN(limit) || limit < 0 {
		return fmt.Errorf("%q is neither a number of tokens nor a percentage such as 10%%", text)
	}
	*g = Growth(text)
	return nil
}

func (g *Growth) String() string { return string(*g) }

// Type names the flag's value in help.
func (g *Growth) Type() string { return "N|N%" }

func (g Growth) parse() (limit float64, percent bool) {
	number, percent := strings.CutSuffix(strings.TrimSpace(string(g)), "%")
	limit, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil {
		return math.NaN(), false
	}
	return limit, percent
}

// exceeded returns the limit in words if a rise passes it. A first catalog has no percentage to grow by.
func (g Growth) exceeded(before, after int) string {
	rise := float64(after - before)
	limit, percent := g.parse()
	switch {
	case percent && before > 0 && rise*100 > limit*float64(before):
		return fmt.Sprintf("%g%%", limit)
	case !percent && rise > limit:
		return term.Count(int(limit), "token")
	}
	return ""
}
