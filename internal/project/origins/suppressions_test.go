package origins

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

func FuzzSuppressions(f *testing.F) {
	f.Add("# toolcrib: ignore[a, b] why\n- name: x\n")
	f.Add("a: '# toolcrib: ignore[a] why'\r\nb: 1 # TOOLCRIB:ignore[]\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := document.ParseText("tools.yaml", text)
		if err != nil {
			return
		}
		tools := &toolFile{File: file, extents: []extent{{&catalog.Tool{ID: "shop/x"}, 2, 3}}}
		found := tools.suppressions()
		if len(found) > len(SuppressionsIn(file.Text)) {
			t.Errorf("found more comments than there are markers: %v", found)
		}
		for _, s := range found {
			if s.Line < 1 || strings.Contains(s.Reason, "\n") {
				t.Errorf("got %+v", s)
			}
		}
	})
}
