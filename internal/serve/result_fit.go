package serve

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// The first revisions of MCP to have these kinds of content.
const (
	audioRevision = "2025-03-26"
	linkRevision  = "2025-06-18"
)

// fitToOlderHost rewrites what a host of that revision would throw the whole result away for.
func fitToOlderHost(members map[string]json.RawMessage, revision string) {
	structured := members["structuredContent"]
	isBare := structured != nil && !bytes.HasPrefix(structured, []byte("{"))
	if !isBare && revision >= linkRevision && bytes.HasPrefix(members["content"], []byte("[")) {
		return
	}
	var blocks []json.RawMessage
	_ = json.Unmarshal(members["content"], &blocks) // what is no list counts as an empty one
	for i, block := range blocks {
		blocks[i] = fitBlock(block, revision)
	}
	// A host from before structured content ignores it, and would show the model nothing.
	if len(blocks) == 0 && structured != nil {
		blocks = append(blocks, textBlock(string(structured)))
	}
	if isBare {
		members["structuredContent"] = slices.Concat([]byte(`{"result":`), structured, []byte("}"))
	}
	members["content"], _ = json.Marshal(append([]json.RawMessage{}, blocks...)) // each block is JSON
}

func fitBlock(block json.RawMessage, revision string) json.RawMessage {
	var content struct{ Type, URI, Name, Description, MIMEType string }
	_ = json.Unmarshal(block, &content) // what cannot be read is passed on as it is
	switch {
	case content.Type == "resource_link" && revision < linkRevision:
		return textBlock(
			strings.TrimSpace(fmt.Sprintf("A link to %s: %s\n%s", content.Name, content.URI, content.Description)),
		)
	case content.Type == "audio" && revision < audioRevision:
		return textBlock(fmt.Sprintf("The tool returned audio (%s), which this host cannot take.", content.MIMEType))
	}
	return block
}

func textBlock(text string) json.RawMessage {
	return append(document.AppendQuoted([]byte(`{"type":"text","text":`), text), '}')
}
