package tokencount

import (
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/tokencount/internal/trim"
)

// Waste is a part of one input schema that could go without any change to validation.
type Waste struct {
	Nodes []*document.Node
	// Saved and Total are o200k tokens: what the change saves, and what the tool costs now.
	Saved, Total int
	// BeyondSlim says that Slim leaves most of it, for the sake of some host.
	BeyondSlim bool
}

// Text that is shorter than this for each token asked for is passed over without loading a vocabulary.
const fewestBytesPerToken = 2

// Unreachable returns the definitions that nothing refers to, or nil unless they cost at least that many tokens.
func Unreachable(d Definition, least int) *Waste {
	s := trim.Analyze(d.InputSchema)
	var text []byte
	for _, node := range s.Unreachable() {
		text = node.AppendJSON(append(text, node.Key...))
	}
	if len(text) == 0 || len(text) < least*fewestBytesPerToken {
		return nil
	}
	return weigh(d, s.WithoutUnreachable(), s.Unreachable(), least)
}

// Repeated returns the copies of the most wasteful repeated subschema, with the saving from sharing every repeat.
// It returns nil unless that is at least so many tokens.
func Repeated(d Definition, least int) *Waste {
	if bytesLeft(d.InputSchema, least*fewestBytesPerToken) > 0 {
		return nil
	}
	s := trim.Analyze(d.InputSchema)
	repeats := s.Repeats()
	bytes := gain(repeats)
	if bytes == 0 || bytes < least*fewestBytesPerToken {
		return nil
	}
	waste := weigh(d, s.Sharing(repeats), repeats[0].Copies, least)
	if waste != nil {
		waste.BeyondSlim = 2*gain(s.SafeRepeats()) < bytes
	}
	return waste
}

// bytesLeft takes a generous guess at a value's length as JSON from so many bytes, and stops at none.
func bytesLeft(node *document.Node, bytes int) int {
	if node == nil {
		return bytes
	}
	bytes -= len(node.Key) + len(node.Text) + len(`"":"",`)
	for _, child := range node.Children() {
		bytes = bytesLeft(child, bytes)
		if bytes <= 0 {
			break
		}
	}
	return bytes
}

func gain(repeats []trim.Repeat) (bytes int) {
	for _, repeat := range repeats {
		bytes += repeat.Bytes
	}
	return bytes
}

func weigh(d Definition, changed *document.Node, nodes []*document.Node, least int) *Waste {
	total := O200k.Count(d)
	saved := total - O200k.Count(d.withSchema(changed))
	if saved >= least {
		return &Waste{Nodes: nodes, Saved: saved, Total: total}
	}
	return nil
}
