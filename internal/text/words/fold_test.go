package words

import (
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestFoldAgreesWithNormalization(t *testing.T) {
	for r := range rune(0x10000) {
		for _, text := range []string{"e" + string(r), "查，" + string(r) + "＝"} {
			got := Fold(text)
			want := strings.ReplaceAll(norm.NFKC.String(text), "’", "'")
			if got != want {
				t.Fatalf("Fold(%q) = %q, not %q", text, got, want)
			}
		}
	}
}
