package backend

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/upstream"
)

// usableResult refuses a result that is a question, and takes out of any other what only the server's own host could
// use.
func usableResult(result json.RawMessage) (json.RawMessage, error) {
	var members map[string]json.RawMessage
	if json.Unmarshal(result, &members) != nil || members == nil {
		return nil, &upstream.Failure{Outcome: guard.UpstreamError, Reason: "the result is not an object"}
	}
	// Relaying a question would let the server speak to the user in toolcrib's voice.
	if kind := members["resultType"]; kind != nil && string(kind) != `"complete"` {
		const reason = "the server wants something of the user, which toolcrib does not relay: the result's type is %s"
		return nil, &upstream.Failure{
			Outcome: guard.UpstreamError, Reason: fmt.Sprintf(reason, kind),
			Advice: "The call may or may not have taken effect: check before you repeat it.",
		}
	}
	if !namesAPage(members["_meta"]) && !namesAPage(members["content"]) {
		return result, nil
	}
	dropPagePointers(members)
	return json.Marshal(members)
}

// namesAPage reports whether a JSON text has a string that starts like the address of an MCP App's page.
func namesAPage(text []byte) bool {
	return bytes.Contains(text, []byte(`"ui://`)) || bytes.Contains(text, []byte(`"ui:\/\/`))
}

// dropPagePointers removes the ui:// addresses that a host would try to read from the runtime, which has no resources.
// A page that is embedded whole stays.
func dropPagePointers(result map[string]json.RawMessage) {
	var meta map[string]json.RawMessage
	if json.Unmarshal(result["_meta"], &meta) == nil {
		maps.DeleteFunc(meta, func(_ string, value json.RawMessage) bool { return namesAPage(value) })
		result["_meta"], _ = json.Marshal(meta) // Each part has just been read.
	}
	var blocks []json.RawMessage
	if json.Unmarshal(result["content"], &blocks) == nil {
		blocks = slices.DeleteFunc(blocks, func(block json.RawMessage) bool {
			var link struct{ Type, URI string }
			return json.Unmarshal(block, &link) == nil && link.Type == "resource_link" &&
				strings.HasPrefix(link.URI, "ui://")
		})
		result["content"], _ = json.Marshal(blocks)
	}
}
