package report_test

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/lint"
	"github.com/toolcrib/toolcrib/report"
)

func TestEveryFormatNamesTheRule(t *testing.T) {
	result, err := lint.Check(t.Context(), []byte("- {name: orders.list, inputSchema: {type: object}}"), lint.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"text", "json", "sarif", "junit", "github", "markdown"} {
		var text strings.Builder
		if err := report.Lint(&text, format, result); err != nil || !strings.Contains(text.String(), "illegal-name") {
			t.Errorf("%s: got %v and:\n%s", format, err, &text)
		}
	}
	if err := report.Lint(new(strings.Builder), "xml", result); err == nil {
		t.Error("an unknown format is accepted")
	}
}
