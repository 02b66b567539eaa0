package catalog

import (
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/rest"
)

// InToolsNames returns limits in which each parameter has the name that a tool's definition gives it. A config may
// call a parameter of an OpenAPI operation as its API does, such as filter[status] for the tool's filter_status.
func InToolsNames(limits policy.Limits, definition *document.Node) policy.Limits {
	if len(limits.Bind) == 0 && limits.Arguments == nil && limits.IdempotencyKey == "" {
		return limits
	}
	respellings := rest.RespellingsOf(definition)
	if respellings == nil {
		return limits
	}
	respelled := limits
	respelled.IdempotencyKey = respellings.InTool(limits.IdempotencyKey)
	respelled.Bind = make(map[string]policy.Binding, len(limits.Bind))
	for path, binding := range limits.Bind {
		respelled.Bind[respellings.InTool(path)] = binding
	}
	if limits.Arguments != nil {
		respelled.Arguments = make([]string, len(limits.Arguments))
		for i, path := range limits.Arguments {
			respelled.Arguments[i] = respellings.InTool(path)
		}
	}
	return respelled
}

// forTool returns the policy with the tool's own names for its parameters.
func (p *Policy) forTool(tool *Tool) *Policy {
	limits := InToolsNames(p.Limits(), tool.Definition)
	respelled := *p
	respelled.Bind = limits.Bind
	respelled.Arguments = limits.Arguments
	respelled.IdempotencyKey = limits.IdempotencyKey
	return &respelled
}
