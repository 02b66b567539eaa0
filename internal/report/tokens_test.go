package report

import (
	"regexp"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/tokencount"
)

func TestTokensLeadWithWhatTheHostLoads(t *testing.T) {
	audit := &tokencount.Audit{
		Model: tokencount.Claude, Total: 5000, ContextWindow: 10_000,
		Startup: &tokencount.Startup{Host: "Cursor", Loads: "only their names", Cost: tokencount.Cost{Tokens: 40}},
	}
	want := regexp.MustCompile(`(?s)Cursor defers.*only their names.*~40 .*0\.4%.*If all were loaded.* 5,000 .*50%.*already loads tools lazily`)
	for _, format := range []string{"text", "markdown"} {
		var got strings.Builder
		if err := Tokens(&got, format, audit, TokenOptions{Top: 1}); err != nil || !want.MatchString(got.String()) {
			t.Errorf("%s: %v\n%s", format, err, &got)
		}
	}
}
