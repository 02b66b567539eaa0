package index

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// mostDomains keeps the answer to a failed search short on a surface of thousands of tools.
const mostDomains = 40

type replyBody struct {
	Fit     Fit            `json:"fit,omitempty"`
	Tools   []replyTool    `json:"tools,omitzero"`
	Failed  []replyFailure `json:"failed,omitempty"`
	Hint    string         `json:"hint,omitempty"`
	Domains []string       `json:"domains,omitempty"`
	Error   string         `json:"error,omitempty"`
}

// replyTool is a card as the model sees it. It has no scopes or tenants, which would name other customers.
type replyTool struct {
	ID            string         `json:"id"`
	Effect        Effect         `json:"effect"`
	Loaded        bool           `json:"loaded"`
	CallAs        string         `json:"call_as,omitempty"`
	NeedsApproval bool           `json:"needs_approval,omitzero"`
	Deprecated    string         `json:"deprecated,omitempty"`
	Unavailable   string         `json:"unavailable,omitempty"`
	Summary       string         `json:"summary,omitempty"`
	Parameters    string         `json:"parameters,omitempty"`
	Description   string         `json:"description,omitempty"`
	InputSchema   jsontext.Value `json:"inputSchema,omitzero"`
}

type replyFailure struct {
	ID         string   `json:"id"`
	Error      string   `json:"error"`
	DidYouMean []string `json:"did_you_mean,omitempty"`
}

// describe takes a nil definition for a tool that is not active.
func (a *ActiveSet) describe(card Card, definition *Definition) replyTool {
	tool := replyTool{
		ID: card.ID, Effect: card.Effect, Loaded: definition != nil,
		NeedsApproval: card.NeedsApproval(), Deprecated: card.Deprecated,
	}
	switch {
	case definition == nil:
		tool.Summary, tool.Parameters = card.Summary, card.Parameters
		if card.SchemaError != "" {
			tool.Unavailable = ErrBrokenSchema.Error()
		} else if card.Tokens > a.Budget()-a.pinnedTokens {
			tool.Unavailable = ErrOverBudget.Error()
		}
	case a.options.Inline:
		tool.Description, tool.InputSchema = definition.Description, jsontext.Value(definition.Tool().InputSchema)
	default:
		tool.Summary, tool.CallAs = card.Summary, card.Alias()
	}
	return tool
}

// hintFor tells the model in plain words what a fit that is not good means.
func hintFor(found Found) string {
	hint := "These tools are only the nearest, and may all be wrong: use one only if it clearly does what is needed."
	switch {
	case found.UnknownDomain != "":
		hint = fmt.Sprintf("There is no domain %.40q.", found.UnknownDomain)
	case found.Fit == FitNone:
		hint = "Nothing matched."
	case len(found.Unmet) > 0:
		hint = fmt.Sprintf("No tool clearly fits %.200q.", found.Unmet)
	}
	if len(found.Unmatched) > 0 {
		hint += fmt.Sprintf(" No tool mentions %.40q.", found.Unmatched)
	}
	return hint + " Search again in other words or in a domain, or tell the user that there is no tool for this."
}

func largestDomains(domains []Domain) []string {
	slices.SortStableFunc(domains, func(a, b Domain) int { return b.Tools - a.Tools })
	var names []string
	for _, domain := range domains[:min(len(domains), mostDomains)] {
		names = append(names, domain.Name)
	}
	return names
}
