package catalog

import (
	"cmp"
	"slices"
)

// One server may be listed in several modes, such as a full and a read-only one. A host has only one of them at a time.

// Family is the name of the server of which this is a mode, or else its own.
func (s *Server) Family() string { return cmp.Or(s.VariantOf, s.Name) }

// IsOtherModeOf reports whether two servers are modes of one.
func (s *Server) IsOtherModeOf(other *Server) bool { return s != other && s.Family() == other.Family() }

// HeaviestModes returns the tools that are left when each server keeps only the mode whose tools weigh most.
// In a tie that is the server itself, or else the first of its variants.
func HeaviestModes(tools []*Tool, weigh func(*Tool) int) []*Tool {
	if !slices.ContainsFunc(tools, func(t *Tool) bool { return t.Server.VariantOf != "" }) {
		return tools
	}
	weights := map[*Server]int{}
	for _, t := range tools {
		weights[t.Server] += weigh(t)
	}
	heaviest := map[string]*Server{}
	for _, t := range tools {
		server := t.Server
		rival := heaviest[server.Family()]
		winsTie := weights[server] == weights[rival] && server.VariantOf == ""
		if rival == nil || weights[server] > weights[rival] || winsTie {
			heaviest[server.Family()] = server
		}
	}
	return slices.DeleteFunc(slices.Clone(tools), func(t *Tool) bool { return heaviest[t.Server.Family()] != t.Server })
}

// LargestModes is HeaviestModes by the number of tools.
func LargestModes(tools []*Tool) []*Tool { return HeaviestModes(tools, func(*Tool) int { return 1 }) }

// Restricts reports whether the tools that the entry matches would be open to more callers or calls without it.
func (e *Entry) Restricts() bool { return e.restricts() }
