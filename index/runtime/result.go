package runtime

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/index/guard"
)

// Result is all that a call gave.
type Result struct {
	// Content and Structured are as in MCP's result.
	Content    []Content       `json:"content"`
	Structured json.RawMessage `json:"structuredContent,omitzero"`
	// IsError says that the call was refused or failed, or that the tool reported an error.
	IsError bool `json:"isError,omitzero"`

	// Tool is the ID of the tool, or "" if the caller has no such tool.
	Tool string `json:"-"`
	// Outcome is how the call ended, as the audit log has it.
	Outcome guard.Outcome `json:"-"`
	// Raw is the result as its server sent it, with the members that the others lack.
	Raw json.RawMessage `json:"-"`
	// Err is why a call that was sent gave no result. It is for the operator.
	Err error `json:"-"`
}

// Content is one block of a result.
type Content struct {
	// Type is text, image, audio, resource or resource_link.
	Type string `json:"type"`
	Text string `json:"text,omitzero"`
	// Data is an image or audio, in base64.
	Data     string `json:"data,omitzero"`
	MIMEType string `json:"mimeType,omitzero"`
	// These three describe a link.
	URI         string `json:"uri,omitzero"`
	Name        string `json:"name,omitzero"`
	Description string `json:"description,omitzero"`

	Resource *Resource `json:"resource,omitzero"`
}

// Resource is a file that is embedded in a result.
type Resource struct {
	URI      string `json:"uri"`
	MIMEType string `json:"mimeType,omitzero"`
	Text     string `json:"text,omitzero"`
	// Blob is the content in base64, if that is no text.
	Blob string `json:"blob,omitzero"`
}

func lenient() jsonv2.Options {
	return jsonv2.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func textContent(text string) Content { return Content{Type: "text", Text: text} }

// MarshalJSON keeps the text of a block of text even if it is empty, as MCP and the providers require.
func (c Content) MarshalJSON() ([]byte, error) {
	if c.Type == "text" {
		return jsonv2.Marshal(struct {
			Type string `json:"type"`
			Text string `json:"text"`
		}{c.Type, c.Text}, lenient())
	}
	type plain Content
	return jsonv2.Marshal(plain(c), lenient())
}

func (r *Result) marshal() (json.RawMessage, error) { return jsonv2.Marshal(r, lenient()) }

func textResult(text string, outcome guard.Outcome) *Result {
	result := &Result{Content: []Content{textContent(text)}, IsError: outcome != guard.OK, Outcome: outcome}
	result.Raw, _ = result.marshal() // Text can always be written.
	return result
}

// ValueResult makes a result in the form of MCP's of a JSON value. A string is text, and anything else is structured.
func ValueResult(value json.RawMessage) json.RawMessage {
	if string(value) == "null" {
		value = []byte(`"null"`)
	}
	if bytes.HasPrefix(value, []byte(`"`)) {
		return fmt.Appendf(nil, `{"content":[{"type":"text","text":%s}]}`, value)
	}
	return fmt.Appendf(nil, `{"content":[],"structuredContent":%s}`, value)
}

// parseResult takes whatever a server sends. A block that cannot be read is kept as its JSON, in text.
func parseResult(raw json.RawMessage) *Result {
	var members struct {
		Content    jsontext.Value `json:"content"`
		Structured jsontext.Value `json:"structuredContent"`
		IsError    jsontext.Value `json:"isError"`
	}
	_ = jsonv2.Unmarshal(raw, &members, lenient()) // What is no object has no members.
	result := &Result{Raw: raw, Outcome: guard.OK, IsError: members.IsError.Kind() == 't'}
	if result.IsError {
		result.Outcome = guard.ToolError
	}
	if kind := members.Structured.Kind(); kind != 'n' && kind != 0 {
		result.Structured = json.RawMessage(members.Structured)
	}
	var blocks []jsontext.Value
	if len(members.Content) > 0 && jsonv2.Unmarshal(members.Content, &blocks, lenient()) != nil {
		blocks = []jsontext.Value{members.Content}
	}
	for _, block := range blocks {
		var content Content
		err := jsonv2.Unmarshal(block, &content, lenient())
		if err != nil || !strings.Contains(" text image audio resource resource_link ", " "+content.Type+" ") {
			content = textContent(string(block))
		}
		result.Content = append(result.Content, content)
	}
	return result
}

// Text returns the blocks of text, a line apart, or the structured content if there are none.
func (r *Result) Text() string {
	var texts []string
	for _, block := range r.Content {
		if block.Type == "text" {
			texts = append(texts, block.Text)
		} else if block.Resource != nil && block.Resource.Text != "" {
			texts = append(texts, block.Resource.Text)
		}
	}
	if len(texts) == 0 {
		return string(r.Structured)
	}
	return strings.Join(texts, "\n")
}
