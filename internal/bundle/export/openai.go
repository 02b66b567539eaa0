package export

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/internal/engine/alias"
)

// mostInNamespace follows OpenAI's advice of fewer than ten functions a namespace.
const mostInNamespace = 9

type openAIBuiltIn struct {
	Type string `json:"type"`
}

type openAIFunction struct {
	Type        string         `json:"type"`
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	Parameters  jsontext.Value `json:"parameters"`
	// Strict is stated as false: left out, the API tries strict mode, which has no optional parameters.
	Strict       bool `json:"strict"`
	DeferLoading bool `json:"defer_loading,omitzero"`
}

type openAINamespace struct {
	Type        string           `json:"type"`
	Name        string           `json:"name"`
	Description string           `json:"description"`
	Tools       []openAIFunction `json:"tools"`
}

// openAITools puts each server's deferred tools in namespaces, with those of one domain next to each other.
func openAITools(pinned, deferred []tool) []any {
	var tools []any
	if len(deferred) > 0 {
		tools = append(tools, openAIBuiltIn{"tool_search"})
	}
	for _, t := range pinned {
		tools = append(tools, function(t, false))
	}
	byServer := map[string][]tool{}
	for _, t := range deferred {
		byServer[t.Server()] = append(byServer[t.Server()], t)
	}
	for _, server := range slices.Sorted(maps.Keys(byServer)) {
		members := byServer[server]
		slices.SortStableFunc(members, func(a, b tool) int { return strings.Compare(a.Domain, b.Domain) })
		parts := (len(members) + mostInNamespace - 1) / mostInNamespace
		for part := range parts {
			// The suffix keeps a server called "web" or "python" clear of the provider's own namespaces.
			name := server + "_tools"
			if parts > 1 {
				name = fmt.Sprintf("%s_%d", name, part+1)
			}
			tools = append(tools, namespace(name, members[part*len(members)/parts:(part+1)*len(members)/parts]))
		}
	}
	return tools
}

// namespace names its members in its description, which is all that the model sees before it searches.
func namespace(name string, members []tool) openAINamespace {
	space := openAINamespace{Type: "namespace", Name: alias.Of(name)}
	var names []string
	for _, t := range members {
		space.Tools = append(space.Tools, function(t, true))
		names = append(names, t.Name())
	}
	space.Description = members[0].Server() + ": " + strings.Join(names, ", ")
	return space
}

func function(t tool, deferred bool) openAIFunction {
	return openAIFunction{
		Type: "function", Name: t.Alias(), Description: t.description(), Parameters: t.schema, DeferLoading: deferred,
	}
}
