package live

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/base/term"
)

const (
	tailBytes      = 64 << 10
	tailLines      = 20
	tailLineLength = 300
)

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*m") })

// A tail keeps the end of a stream, however much is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
	cut  bool
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, data...)
	if len(t.data) > 2*tailBytes {
		t.data, t.cut = slices.Clone(t.data[len(t.data)-tailBytes:]), true
	}
	return len(data), nil
}

// report returns the last lines with the spec's secrets masked, each after a line break, or "" if there are none.
func (t *tail) report(stream string, spec *Spec) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := spec.mask(colourCode().ReplaceAllString(string(t.data), ""))
	if t.cut {
		// The cut may have gone through a secret, whose remainder the mask cannot know.
		text = "…" + text[len(text)/2:]
	}
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		return ""
	}
	report := "\nthe end of its " + stream + ":"
	for _, line := range lines[max(len(lines)-tailLines, 0):] {
		report += "\n| " + term.Cut(line, tailLineLength)
	}
	return report
}
