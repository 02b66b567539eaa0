package rules

import (
	"fmt"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

var _ = register(&lint.Rule{
	ID: "missing-annotations", Severity: lint.Warning,
	// An operation has no place for annotations.
	SkipsOperations: true,
	Doc: lint.Doc{
		Summary: "Tools that appear to change nothing do not declare their effect. Each server gets at most one " +
			"finding.",
		Why: "By default, MCP treats a tool with no hints as destructive, so a host asks before every call, and " +
			"hides the tool when the user allows only reads. For a server that is not yours, give the effects in " +
			"the config: `toolcrib init --effects` drafts them.",
		Bad: "- name: list_orders\n  description: List a customer's orders.\n  inputSchema: {type: object}\n",
		Good: "- name: list_orders\n  description: List a customer's orders.\n  inputSchema: {type: object}\n" +
			"  annotations: {readOnlyHint: true}\n",
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		if !lacksEffect(t) {
			return
		}
		found := inferredEffect.Of(p, t)
		if surelyChanges(found) {
			return
		}
		message := "%q declares no effect, so hosts treat it as destructive"
		// A maintainer who is told that a tool only reads switches approval off, so that takes firm evidence.
		reads := found.Effect == policy.EffectRead && found.Firm
		if reads {
			message = "%q seems only to read but declares no effect, so hosts treat it as destructive"
		}
		f := p.Report(t, t.At(), message, t.Name).
			WithHelp("set readOnlyHint on each tool, true only if it changes nothing; for a server that is not " +
				"yours, run toolcrib init --effects")
		if reads {
			markRead(f)
		}
	},
	Cause: oncePerServer(func(findings []*lint.Finding, tools int) string {
		return fmt.Sprintf("%s declare no effect, so hosts treat them as destructive: %s",
			term.Count(tools, "tool"), foldedToolNames(findings))
	}),
})
