package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/rest"
)

// An operation has no annotations: its method declares its effect, and its operationId is its name.
func init() {
	const byConfig = "set its effect under tools in the config"
	adapt := func(how func(*lint.Finding) bool, ids ...string) {
		for _, rule := range registry {
			if slices.Contains(ids, rule.ID) {
				rule.OpenAPI = how
			}
		}
	}
	// Nothing in a description declares what a POST does, and its prose speaks of responses and headers, never of tools.
	adapt(func(*lint.Finding) bool { return false },
		"undeclared-side-effect", "missing-annotations", "unknown-tool-reference", "unknown-parameter-reference")
	adapt(func(f *lint.Finding) bool {
		f.Message = strings.NewReplacer("is marked read-only", "is a "+methodOf(f), "the name says", "the operationId says").Replace(f.Message)
		f.Help = "clients repeat a " + methodOf(f) + " freely, so use POST, PUT or DELETE; if it really changes nothing, reword it or " + byConfig
		return true
	}, "false-read-only")
	adapt(func(f *lint.Finding) bool {
		f.Message = fmt.Sprintf("%s is a %s, but seems only to read", quoteCut(f.Tool), methodOf(f))
		f.Help = "say in the summary what it deletes; if it changes nothing, use GET or " + byConfig
		return true
	}, "read-marked-destructive")
	adapt(func(f *lint.Finding) bool {
		f.Message = strings.NewReplacer("the name ", "the operationId ").Replace(f.Message)
		f.Help = "give it another operationId: " + f.Help
		return true
	}, "vague-name", "broad-name", "long-name", "illegal-name", "mixed-naming", "name-collision")
	adapt(func(f *lint.Finding) bool {
		f.Help = "give the operation a summary: " + f.Help
		return true
	}, "missing-description")
	adapt(func(f *lint.Finding) bool {
		f.Help = "delete the default, or allow null: nullable: true, or from OpenAPI 3.1 a type that lists \"null\""
		return true
	}, "null-default")
}

func methodOf(f *lint.Finding) string {
	return f.Subject().Definition.Get("_meta", rest.MetaKey, "method").Str()
}
