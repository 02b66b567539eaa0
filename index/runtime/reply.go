package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// longestImage is the most base64 that the providers take for one image.
const longestImage = 5 << 20

// Reply is a tool's result as a model is to get it.
type Reply struct {
	// Text has the result's text and structured content, and a line for each block that a model cannot take.
	Text string `json:"text"`
	// Images are blocks of the type image, to send in the provider's own form.
	Images  []Content `json:"images"`
	IsError bool      `json:"isError"`
	// Tools holds what a search found, in the styles in which the provider loads it.
	Tools []Tool `json:"tools"`
	// Result is all that the call gave. It is nil for toolcrib's own tools.
	Result *Result `json:"-"`
	// IsCut says that the result was over the limit, and Text ends with how to get the rest.
	IsCut bool `json:"-"`
}

// replyOf turns a whole result into what a model can take.
func replyOf(result *Result) Reply {
	reply := Reply{IsError: result.IsError, Result: result}
	var texts []string
	for _, block := range result.Content {
		if image, ok := imageIn(block); ok {
			reply.Images = append(reply.Images, image)
		} else {
			texts = append(texts, describe(block))
		}
	}
	if result.Structured != nil && !repeatsContent(result) {
		texts = append(texts, string(result.Structured))
	}
	reply.Text = strings.Join(texts, "\n")
	return reply
}

// imageIn returns a block as an image, if it is one that the providers take.
func imageIn(block Content) (Content, bool) {
	image := Content{Type: "image", Data: block.Data, MIMEType: block.MIMEType}
	if block.Resource != nil {
		image.Data, image.MIMEType = block.Resource.Blob, block.Resource.MIMEType
	}
	image.MIMEType = strings.Replace(strings.ToLower(image.MIMEType), "image/jpg", "image/jpeg", 1)
	isKnown := slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, image.MIMEType)
	return image, isKnown && image.Data != "" && len(image.Data) <= longestImage
}

// describe returns a block's text, or says what it is. Its base64 would cost much, and mean nothing to a model.
func describe(block Content) string {
	kind, data := block.MIMEType, block.Data
	switch {
	case block.Type == "text":
		return block.Text
	case block.Type == "resource_link":
		return strings.TrimSpace(fmt.Sprintf("A link to %s: %s\n%s", block.Name, block.URI, block.Description))
	case block.Resource != nil && block.Resource.Blob == "":
		return block.Resource.Text
	case block.Resource != nil:
		kind, data = block.Resource.MIMEType, block.Resource.Blob
	}
	return fmt.Sprintf(
		"[The tool returned %s of %d bytes, which cannot be shown.]",
		cmp.Or(kind, "data"),
		len(data)/4*3,
	)
}

// repeatsContent reports whether every value of the structured content is in the blocks too. Most servers send the
// same data both ways, and the model needs it once.
func repeatsContent(result *Result) bool {
	if len(result.Content) == 0 {
		return false
	}
	if slices.ContainsFunc(
		result.Content,
		func(block Content) bool { return block.Text == string(result.Structured) },
	) {
		return true
	}
	structured, err := document.ParseValue("result.json", result.Structured)
	if err != nil {
		return false
	}
	shown := map[string]bool{}
	for _, block := range result.Content {
		for _, text := range []string{block.Type, block.Text, block.Data, block.MIMEType} {
			shown[text] = true
		}
		if parsed, err := document.ParseValue("text.json", []byte(block.Text)); err == nil {
			everyValue(parsed, func(value string) bool {
				shown[value] = true
				return true
			})
		}
	}
	return everyValue(structured, func(value string) bool { return shown[value] })
}

// everyValue reports whether a test holds for each string, number and boolean in a JSON value.
func everyValue(node *document.Node, test func(value string) bool) bool {
	switch node.Kind() {
	case document.String, document.Bool:
		return test(node.Text)
	case document.Number:
		return test(string(node.AppendCanonical(nil)))
	}
	return !slices.ContainsFunc(node.Children(), func(child *document.Node) bool { return !everyValue(child, test) })
}
