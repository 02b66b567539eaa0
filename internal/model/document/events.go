package document

import (
	"bytes"
	"strings"
)

// isEventStream reports whether text is JSON in server-sent events, which is what curl saves of an HTTP server's reply.
func isEventStream(text string) bool {
	hasJSON := false
	for line := range strings.Lines(strings.TrimSpace(text)) {
		field, value, _ := strings.Cut(line, ":")
		switch strings.TrimRight(field, "\r\n") {
		case "data":
			hasJSON = hasJSON || strings.HasPrefix(strings.TrimSpace(value), `{"`)
		case "event", "id", "retry", "":
		default:
			return false
		}
	}
	return hasJSON
}

// blankEventFields overwrites all of an event stream but its data with spaces, so that offsets stay true.
func blankEventFields(stream []byte) {
	for line := range bytes.Lines(stream) {
		if bytes.HasPrefix(line, []byte("data:")) {
			line = line[:len("data:")]
		}
		blank(line)
	}
}

func blank(data []byte) {
	for i := range data {
		data[i] = ' '
	}
}
