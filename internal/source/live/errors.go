package live

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
)

// Error is a failure to use a server. Its message has the server's secrets masked.
type Error struct {
	Server string
	// Step is what was being done, such as "initialize" or "tools/list, page 2". It is empty before the start.
	Step  string
	Cause error

	spec *Spec
	// output is the end of what the server's process wrote apart from its messages.
	output string
}

// Reason is the failure in one line, without the server's name or output.
func (e *Error) Reason() string {
	reason, _, _ := strings.Cut(e.describe(), "\n")
	return reason
}

func (e *Error) describe() string {
	if e.spec == nil {
		return e.Cause.Error()
	}
	return e.Step + ": " + term.Cut(e.spec.mask(e.Cause.Error()), 800)
}

func (e *Error) Error() string {
	return e.Server + ": " + strings.ReplaceAll(e.describe()+e.output, "\n", "\n  ")
}

func (e *Error) Unwrap() error { return e.Cause }

// RPCError is a JSON-RPC error that a server answered with. It is masked only if it comes from Call. The connection is
// still good.
type RPCError struct {
	Code    int64
	Message string
	Data    json.RawMessage
}

func (e *RPCError) Error() string {
	return fmt.Sprintf("the server answered with error %d: %s", e.Code, e.Message)
}
