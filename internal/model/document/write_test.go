package document

import (
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

func FuzzAppendQuoted(f *testing.F) {
	for _, text := range []string{
		"", "plain and long enough", "订单 \"of\" C:\\shop\r\n\tand more", "a long text\x00\b\x7f",
		"eight by\xe8\xae\"\xa2\xdc",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		want, _ := jsontext.AppendQuote([]byte("x"), text)
		got := AppendQuoted([]byte("x"), text)
		if string(got) != string(want) {
			t.Errorf("%q is written as %s, want %s", text, got, want)
		}
	})
}
