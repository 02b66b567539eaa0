// Package hosts holds each model API's and host's limits and renaming, as dated data.
// To add a target, write a file like cursor.go and list it in All.
package hosts

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
)

// MCP is the ID of the target that is always on.
const MCP = "mcp"

// Host is one target: a model API, or a program that connects servers to one.
type Host struct {
	ID string
	// Name is what a message calls the host.
	Name string
	// Extends is the ID of a host whose limits also apply, except where this one has its own for the same check.
	Extends string
	Naming  Naming
	Limits  []Limit
	// Review is set if the target is a directory, to which servers are submitted.
	Review *Review
	// Notes holds what is known about the host and not checked, in Markdown.
	Notes []string

	baseName string
}

// All returns every target as released, without the limits that it inherits.
func All() []*Host {
	return []*Host{
		mcp(),
		anthropic(),
		anthropicStrict(),
		openAI(),
		openAIStrict(),
		gemini(),
		googleGenAI(),
		bedrock(),
		moonshot(),
		deepSeek(),
		deepSeekStrict(),
		llamaCpp(),
		claudeCode(),
		cursor(),
		vsCode(),
		codex(),
		geminiCLI(),
		windsurf(),
		copilotStudio(),
		claudeDirectory(),
		chatGPT(),
	}
}

// IDs returns the ID of every target.
func IDs() []string {
	var ids []string
	for _, host := range All() {
		ids = append(ids, host.ID)
	}
	return ids
}

// defaults returns the targets that apply when none is named.
func defaults() []string { return []string{"anthropic", "openai"} }

// Select returns the named targets, or the default ones if names is nil, after mcp, which is always on.
func Select(names []string, overrides map[string]Override) ([]*Host, error) {
	byID := map[string]*Host{}
	for _, host := range All() {
		base := byID[host.Extends]
		if base != nil {
			host.inherit(base)
		}
		if err := host.override(overrides[host.ID]); err != nil {
			return nil, err
		}
		byID[host.ID] = host
	}
	for _, id := range slices.Sorted(maps.Keys(overrides)) {
		if byID[id] == nil {
			return nil, suggest.Unknown("target", id, IDs())
		}
	}
	if names == nil {
		names = defaults()
	}
	selected := []*Host{byID[MCP]}
	for _, name := range names {
		host := byID[strings.ToLower(strings.TrimSpace(name))]
		if host == nil {
			return nil, suggest.Unknown("target", name, IDs())
		}
		if !slices.Contains(selected, host) {
			selected = append(selected, host)
		}
	}
	return selected, nil
}

func (h *Host) inherit(base *Host) {
	h.baseName = base.Name
	for _, limit := range base.Limits {
		if h.Limit(limit.Check) == nil {
			limit.Inherited = true
			h.Limits = append(h.Limits, limit)
		}
	}
}

// Limit returns the host's limit for a check, or nil if it has none.
func (h *Host) Limit(check Check) *Limit {
	for i := range h.Limits {
		if h.Limits[i].Check == check {
			return &h.Limits[i]
		}
	}
	return nil
}
