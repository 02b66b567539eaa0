package hosts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A knownKey is a setting that hosts read at one place of a tool's definition.
type knownKey struct {
	// holder is the path of the object that has the key, with dots between its steps.
	holder, key string
	kind        document.Kind
}

// These come from MCP and its Apps extension, Claude Code's documentation and OpenAI's Apps SDK.
var knownKeys = []knownKey{
	{"", "annotations", document.Object},
	{"", "outputSchema", document.Object},
	{"", "_meta", document.Object},
	{"annotations", "readOnlyHint", document.Bool},
	{"annotations", "destructiveHint", document.Bool},
	{"annotations", "idempotentHint", document.Bool},
	{"annotations", "openWorldHint", document.Bool},
	{"_meta", "toolcrib", document.Object},
	{"_meta", "ui", document.Object},
	{"_meta.ui", "resourceUri", document.String},
	{"_meta.ui", "visibility", document.Array},
	{"_meta", "ui/resourceUri", document.String},
	{"_meta", "anthropic/alwaysLoad", document.Bool},
	{"_meta", "anthropic/maxResultSizeChars", document.Number},
	{"_meta", "anthropic/requiresUserInteraction", document.Bool},
	{"_meta", "anthropic/searchHint", document.String},
	{"_meta", "openai/outputTemplate", document.String},
	{"_meta", "openai/widgetAccessible", document.Bool},
	{"_meta", "openai/fileParams", document.Array},
	{"_meta", "openai/toolInvocation/invoking", document.String},
	{"_meta", "openai/toolInvocation/invoked", document.String},
}

// resourceKeys are read on a widget's UI resource, and never on a tool.
var resourceKeys = []string{
	"_meta.ui.csp", "_meta.ui.permissions", "_meta.ui.domain", "_meta.ui.prefersBorder",
	"_meta.openai/widgetCSP", "_meta.openai/widgetDomain", "_meta.openai/widgetPrefersBorder",
	"_meta.openai/widgetDescription",
}

// A MisplacedKey is a member of a definition that was meant for hosts, and that they ignore.
type MisplacedKey struct {
	Node       *document.Node
	Fact, Help string
	// Spelling is the right key, if only the spelling is wrong.
	Spelling string
}

// MisplacedKeys looks at the top of a definition, at its annotations and at its _meta.
func MisplacedKeys(definition *document.Node) []MisplacedKey {
	var found []MisplacedKey
	for _, holder := range [...]string{"", "annotations", "_meta", "_meta.ui", "_meta.anthropic", "_meta.openai"} {
		var onResource []string
		var first *document.Node
		for _, member := range objectAt(definition, holder).Members() {
			if holder != "" && slices.Contains(resourceKeys, holder+"."+member.Key) {
				onResource = append(onResource, fmt.Sprintf("%q", member.Key))
				first = cmp.Or(first, member)
			} else if misplaced, isMisplaced := checkKey(definition, holder, member); isMisplaced {
				found = append(found, misplaced)
			}
		}
		if first != nil {
			found = append(found, MisplacedKey{
				Node: first,
				Fact: "hosts read " + And(onResource) + " on a widget's UI resource, not on a tool",
				Help: "move the settings to the _meta of the resource's contents",
			})
		}
	}
	return found
}

func objectAt(definition *document.Node, path string) *document.Node {
	for path != "" {
		var step string
		step, path, _ = strings.Cut(path, ".")
		definition = definition.Get(step)
	}
	return definition
}

func checkKey(definition *document.Node, holder string, member *document.Node) (MisplacedKey, bool) {
	switch member.Key {
	case "name", "title", "description", "inputSchema", "icons", "execution":
		return MisplacedKey{}, false
	}
	i := slices.IndexFunc(knownKeys, func(k knownKey) bool { return k.holder == holder && k.key == member.Key })
	if i >= 0 {
		// The types of MCP's own fields and of toolcrib's have rules of their own.
		kind := knownKeys[i].kind
		if member.Is(kind) || member.Is(document.Null) || !strings.HasPrefix(holder, "_meta") ||
			member.Key == "toolcrib" {
			return MisplacedKey{}, false
		}
		fact := fmt.Sprintf("%q must be %s, so hosts ignore %s", member.Key, kind, member.Kind())
		return MisplacedKey{Node: member, Fact: fact, Help: "write " + kind.String()}, true
	}
	for _, known := range knownKeys {
		// A copy beside the right key may be for some other reader.
		if !member.Is(known.kind) || !isMeantAs(member.Key, holder, known) || isSet(definition, known) {
			continue
		}
		if known.holder == holder {
			fact := fmt.Sprintf("hosts do not know the key %q, and ignore it", member.Key)
			return MisplacedKey{member, fact, fmt.Sprintf("did you mean %q?", known.key), known.key}, true
		}
		help := fmt.Sprintf("write it as %q under %s", known.key, cmp.Or(known.holder, "the tool itself"))
		fact := fmt.Sprintf("hosts do not look for %q under %s", member.Key, cmp.Or(holder, "the tool itself"))
		return MisplacedKey{Node: member, Fact: fact, Help: help}, true
	}
	return MisplacedKey{}, false
}

func isSet(definition *document.Node, known knownKey) bool {
	isOlderForm := known.key == "ui/resourceUri" && definition.Get("_meta", "ui", "resourceUri") != nil
	return isOlderForm || objectAt(definition, known.holder).Get(known.key) != nil
}

// isMeantAs reports whether a key is a known one but for its place, its prefix, its separators or a slip.
func isMeantAs(key, holder string, known knownKey) bool {
	written, right := squeezed(key), squeezed(known.key)
	_, unprefixed, hasPrefix := strings.Cut(known.key, "/")
	switch {
	case known.holder == "" && holder != "", known.key == "visibility" && holder != known.holder:
		return false
	case written == right, hasPrefix && written == squeezed(unprefixed):
		return true
	case holder != known.holder:
		return false
	case holder == "annotations" && written+"hint" == right:
		return true
	}
	// Short keys are too near to other words for a slip to be certain.
	const shortest, mostSlips = 8, 2
	_, isNear := suggest.Nearest(written, []string{right})
	return isNear && len(right) >= shortest && max(len(written)-len(right), len(right)-len(written)) <= mostSlips
}

func squeezed(key string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("_-./", r) {
			return -1
		}
		return r
	}, strings.ToLower(key))
}
