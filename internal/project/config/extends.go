package config

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// sharedKeys are the keys that extends brings.
var sharedKeys = []string{"rules", "custom_rules", "targets", "budgets", "diff"}

// A Loader reads a config and the files that it extends. The zero value reads them from the working tree.
type Loader struct {
	// Root is the directory that no extended file may leave. By default it is the config's repository, if there is one.
	Root string
	// Fetch, if not nil, is called before an extended file is read.
	Fetch func(path string) error

	// chain holds the real paths of the files that extend the one being read.
	chain []string
}

// Load reads and checks the config at path.
func (l Loader) Load(path string) (*Config, error) {
	file, err := document.Read(path)
	if err != nil {
		return nil, err
	}
	return l.parse(file)
}

// extended returns the config that c extends. at is the value of its key.
func (l Loader) extended(c *Config, at *document.Node) (*Config, error) {
	path := c.Resolve(c.Extends)
	l.Root = cmp.Or(l.Root, realpath.Repository(filepath.Dir(c.File.Name)))
	l.chain = append(slices.Clone(l.chain), realpath.Of(c.File.Name))
	isYAML := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
	if strings.Contains(c.Extends, "://") || !isYAML {
		return nil, c.File.Errorf(at, "extends must be the path of a YAML or JSON file")
	}
	if _, isInside := realpath.Within(l.Root, path); l.Root != "" && !isInside {
		return nil, c.File.Errorf(at, "extends leads out of the repository")
	}
	if slices.Contains(l.chain, realpath.Of(path)) {
		return nil, c.File.Errorf(at, "extends makes a cycle: %s leads back to this file", c.Extends)
	}
	if l.Fetch != nil {
		if err := l.Fetch(path); err != nil {
			return nil, err
		}
	}
	shared, err := l.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, c.File.Errorf(at, "there is no file %s to extend", c.Extends)
	}
	if err != nil {
		return nil, err
	}
	return shared, shared.checkShared()
}

// checkShared refuses a key that would do nothing in a file that is no project's own config. Its author may be
// counting on a restriction that it holds.
func (c *Config) checkShared() error {
	if len(c.Servers) > 0 || len(c.File.Roots) == 0 {
		return nil
	}
	for _, member := range c.File.Roots[0].Members() {
		if member.Key != "extends" && !slices.Contains(sharedKeys, member.Key) {
			return c.File.KeyErrorf(member, "extends does not bring %s, only %s; move it to each project's config",
				member.Key, strings.Join(sharedKeys, ", "))
		}
	}
	return nil
}

// inherit fills in what the config does not say itself. own is its tree, which tells a limit of 0 from none given.
func (c *Config) inherit(shared *Config, own *document.Node) {
	c.Extended = append([]string{shared.File.Name}, shared.Extended...)
	c.Rules = overlaid(shared.Rules, c.Rules)
	isReplaced := func(rule lint.CustomRule) bool {
		return slices.ContainsFunc(c.CustomRules, func(other lint.CustomRule) bool { return other.ID == rule.ID })
	}
	c.CustomRules = append(slices.DeleteFunc(shared.CustomRules, isReplaced), c.CustomRules...)
	if c.Targets == nil {
		c.Targets = shared.Targets
	}

	c.Budgets.Model = cmp.Or(c.Budgets.Model, shared.Budgets.Model)
	if own.Get("budgets", "tool") == nil {
		c.Budgets.Tool = shared.Budgets.Tool
	}
	if own.Get("budgets", "server") == nil {
		c.Budgets.Server = shared.Budgets.Server
	}
	if own.Get("budgets", "total") == nil {
		c.Budgets.Total = shared.Budgets.Total
	}
	lacksRoute := func(route string, _ int) bool {
		_, found := c.Routes[route]
		return !found
	}
	maps.DeleteFunc(shared.Budgets.Routes, lacksRoute)
	maps.DeleteFunc(shared.Budgets.Lazy, lacksRoute)
	c.Budgets.Routes = overlaid(shared.Budgets.Routes, c.Budgets.Routes)
	c.Budgets.Lazy = overlaid(shared.Budgets.Lazy, c.Budgets.Lazy)

	c.Diff.FailOn = cmp.Or(c.Diff.FailOn, shared.Diff.FailOn)
	c.Diff.MaxTokenGrowth = cmp.Or(c.Diff.MaxTokenGrowth, shared.Diff.MaxTokenGrowth)
	c.Diff.Levels = overlaid(shared.Diff.Levels, c.Diff.Levels)
	c.Diff.Accept = append(shared.Diff.Accept, c.Diff.Accept...)
}

func overlaid[V any](below, above map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, below)
	maps.Copy(both, above)
	return both
}
