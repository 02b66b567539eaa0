package tokencount

import (
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/tokencount/internal/trim"
)

// Slim returns the definition with an input schema that accepts and rejects the same values in fewer tokens:
// without unreachable definitions, generated titles or a needless $schema, and with repeated subschemas shared
// where hosts allow.
// The original is left as it is. If there is nothing to take out, the result has the very same InputSchema.
func Slim(d Definition) Definition { return slim(d, trim.Analyze(d.InputSchema)) }

func slim(d Definition, s *trim.Schema) Definition {
	next := func(root *document.Node) {
		if root != s.Root {
			s = trim.Analyze(root)
		}
	}
	next(s.WithoutUnreachable())
	next(s.Without(s.Generated(d.Name.Str())))
	return d.withSchema(s.Sharing(s.SafeRepeats()))
}
