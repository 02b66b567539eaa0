package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

// Config is the part of toolcrib.yaml that is about lint.
type Config struct {
	Targets     []string                  `json:"targets" doc:"The model APIs and hosts whose limits apply. By default anthropic and openai; mcp is always on."`
	Hosts       map[string]hosts.Override `json:"hosts" doc:"Overrides for a target's built-in limits, for when the host has changed them."`
	Rules       map[string]Setting        `json:"rules" doc:"For each rule, a severity or off, or a mapping of severity and the rule's options."`
	CustomRules []CustomRule              `json:"custom_rules" doc:"The project's own rules, each a JSON Schema that tools must fit."`
	FailOn      Severity                  `json:"fail_on" enum:"error warning note" doc:"The severity from which a finding fails lint and review. By default error."`
	Ignore      []Ignore                  `json:"ignore" doc:"Findings to leave out, each with its reason."`
	Baseline    string                    `json:"baseline" doc:"A file of accepted findings, which lint --write-baseline writes. By default toolcrib-baseline.json."`
}

// Levels are the values that the config can give a rule.
func Levels() []string {
	return []string{string(Error), string(Warning), string(Note), levelOn, levelOff}
}

const (
	levelOn  = "on"
	levelOff = "off"
)

// Setting is what the config says about one rule.
type Setting struct {
	file    *document.File
	node    *document.Node
	level   string
	options any
}

// DecodeNode keeps the node for Config.ResolveRules, which knows the rules.
func (s *Setting) DecodeNode(f *document.File, n *document.Node) error {
	s.file, s.node = f, n
	return nil
}

// ResolveRules reads each rule's setting. Call it once the config is decoded.
func (c *Config) ResolveRules(builtIn Rules) error {
	if err := c.checkCustomIDs(builtIn); err != nil {
		return err
	}
	rules := c.WithCustom(builtIn)
	for _, id := range slices.Sorted(maps.Keys(c.Rules)) {
		setting := c.Rules[id]
		if setting.node == nil {
			continue
		}
		if err := setting.resolve(rules); err != nil {
			return err
		}
		c.Rules[id] = setting
	}
	return nil
}

// resolve reads a level, or a mapping of "severity" and the options of the rule that the key names.
func (s *Setting) resolve(rules Rules) error {
	f, n := s.file, s.node
	rule := rules.Lookup(n.Key)
	if rule == nil {
		return &document.Error{Position: f.KeyPosition(n), Message: suggest.Unknown("rule", n.Key, rules.IDs()).Error()}
	}
	if !n.Is(document.Object) {
		return s.decodeLevel(f, n)
	}
	level := n.Get("severity")
	if level != nil {
		if err := s.decodeLevel(f, level); err != nil {
			return err
		}
	}
	options := n.Clone()
	options.Delete("severity")
	if rule.Options == nil {
		extra := options.Members()
		if len(extra) > 0 {
			return &document.Error{Position: f.KeyPosition(extra[0]),
				Message: fmt.Sprintf("unknown key %q; %s takes only severity", extra[0].Key, rule.ID)}
		}
		return nil
	}
	s.options = rule.Options()
	if err := f.Decode(options, s.options); err != nil {
		return err
	}
	if checked, ok := s.options.(interface{ Validate() error }); ok {
		if err := checked.Validate(); err != nil {
			return f.Errorf(n, "%s: %v", rule.ID, err)
		}
	}
	return nil
}

func (s *Setting) decodeLevel(f *document.File, n *document.Node) error {
	s.level = strings.ToLower(n.Text)
	switch s.level {
	case "true":
		s.level = levelOn
	case "false":
		s.level = levelOff
	case string(Error), string(Warning), string(Note), levelOn, levelOff:
	default:
		return f.Errorf(n, "%v", suggest.Unknown("severity", n.Text, Levels()))
	}
	return nil
}

// An enabledRule is a rule as the config has set it.
type enabledRule struct {
	*Rule
	// severity, if set, replaces that of every finding.
	severity Severity
	options  any
}

func (c *Config) enabledRules(rules Rules, selected []string) []*enabledRule {
	var enabled []*enabledRule
	for _, rule := range rules {
		setting, mentioned := c.Rules[rule.ID]
		isOff := setting.level == levelOff || rule.OptIn && !mentioned
		if isOff && !slices.Contains(selected, rule.ID) {
			continue
		}
		e := &enabledRule{Rule: rule, options: setting.options}
		if setting.level != levelOn && setting.level != levelOff {
			e.severity = Severity(setting.level)
		}
		if e.options == nil && rule.Options != nil {
			e.options = rule.Options()
		}
		enabled = append(enabled, e)
	}
	return enabled
}
