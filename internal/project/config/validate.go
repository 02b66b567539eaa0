package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

// validate checks what the types alone cannot.
func (c *Config) validate(root *document.Node) error {
	for _, check := range []func(*document.Node) error{c.validateServers, c.validateNames, c.validateLimits} {
		if err := check(root); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) validateServers(root *document.Node) error {
	owners := map[string]string{}
	for _, entry := range root.Get("servers").Members() {
		name, server := entry.Key, c.Servers[entry.Key]
		fail := func(problem string) error {
			return c.File.KeyErrorf(entry, "the server %s %s", name, problem)
		}
		manifest := realpath.Of(c.Manifest(name))
		switch {
		case name == "" || catalog.CleanName(name) != name:
			return fail("needs a name of letters, digits, '.', '_' and '-' that does not start with '.' or '-'")
		case server.URL != "" && len(server.Command) > 0:
			return fail("has both command and url; keep one")
		case server.BaseURL != "" && (server.URL != "" || len(server.Command) > 0):
			return fail("has a base_url, which is for an OpenAPI description, beside a command or url; keep one")
		case server.URL == "" && server.BaseURL == "" && len(server.Headers) > 0:
			return fail("has headers but no url or base_url")
		case server.BaseURL == "" && len(server.OtherURLs) > 0:
			return fail("has other_urls but no base_url")
		case server.URL == "" && server.OAuth != nil:
			return fail("has oauth but no url")
		case server.OAuth != nil && server.OAuth.ClientID == "" &&
			server.OAuth.ClientSecret+server.OAuth.PrivateKey != "":
			return fail("has a client_secret or private_key but no client_id")
		case len(server.Command) == 0 && (len(server.Env) > 0 || server.Cwd != ""):
			return fail("has env or cwd but no command")
		case len(server.Build) > 0 && server.URL == "" && len(server.Command) == 0:
			return c.File.KeyErrorf(entry.Get("build"), "the server %s has a build but no command or url", name)
		case entry.Get("build") != nil && (len(server.Build) == 0 || server.Build[0] == ""):
			return c.File.KeyErrorf(entry.Get("build"), "build needs a program, as in [npm, run, build]")
		case owners[manifest] != "":
			return fail("has the same manifest as " + owners[manifest])
		}
		owners[manifest] = name
		for _, address := range append(slices.Clone(entry.Get("other_urls").Members()), entry.Get("base_url")) {
			if address != nil && !mayBeURL(address.Str()) {
				// The value is not quoted, as it may hold a password.
				return c.File.Errorf(address, "this must be a URL that starts with http:// or https://")
			}
		}
	}
	return nil
}

// mayBeURL reports whether a text starts as an HTTP URL does, or with a variable.
func mayBeURL(text string) bool {
	text = strings.ToLower(text)
	return strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "${")
}

// validateNames checks the values that refer to rules, routes and targets.
func (c *Config) validateNames(root *document.Node) error {
	known := c.WithCustom(rules.All())
	for _, entry := range root.Get("ignore").Elements() {
		rule := entry.Get("rule")
		if known.Lookup(rule.Text) == nil {
			return c.File.Errorf(rule, "%v", suggest.Unknown("rule", rule.Text, known.IDs()))
		}
	}
	for _, entry := range root.Get("servers").Members() {
		name := c.Servers[entry.Key].VariantOf
		original, isServer := c.Servers[name]
		switch {
		case name == "":
		case !isServer:
			return c.File.Errorf(entry.Get("variant_of"), "%v", suggest.Unknown("server", name, c.ServerNames()))
		case original.VariantOf != "":
			return c.File.Errorf(entry.Get("variant_of"), "%s is itself a variant; name a server that is none", name)
		}
	}
	budgets := root.Get("budgets")
	for _, budget := range slices.Concat(budgets.Get("routes").Members(), budgets.Get("lazy").Members()) {
		if _, known := c.Routes[budget.Key]; !known {
			return c.File.KeyErrorf(budget, "%v",
				suggest.Unknown("route", budget.Key, slices.Collect(maps.Keys(c.Routes))))
		}
	}
	for _, target := range root.Get("targets").Elements() {
		if _, err := hosts.Select([]string{target.Text}, nil); err != nil {
			return c.File.Errorf(target, "%v", err)
		}
	}
	for _, override := range root.Get("hosts").Members() {
		if _, err := hosts.Select(nil, map[string]hosts.Override{override.Key: c.Hosts[override.Key]}); err != nil {
			return c.File.KeyErrorf(override, "%v", err)
		}
	}
	return nil
}

// validateLimits refuses a blank wherever reading it as an absent key would restrict less.
func (c *Config) validateLimits(root *document.Node) error {
	limits := []*document.Node{root.Get("routes"), root.Get("require"), root.Get("approver"), root.Get("state")}
	for _, key := range []string{"tools", "roles"} {
		if root.Get(key).Is(document.Null) {
			limits = append(limits, root.Get(key))
		}
	}
	for _, server := range root.Get("servers").Members() {
		limits = append(limits, server.Get("operations"), server.Get("forward"))
	}
	for _, limit := range limits {
		if err := catalog.RefuseBlanks(c.File, limit); err != nil {
			return err
		}
	}
	for _, entry := range root.Get("tools").Elements() {
		if err := catalog.CheckLimits(c.File, entry); err != nil {
			return err
		}
	}
	return nil
}
