package document

import (
	"maps"
	"strings"
	"testing"
)

func TestAnEventStreamIsReadAsItsData(t *testing.T) {
	const stream = ": ping\r\nid: 1\r\ndata:\r\n\r\nevent: message\r\ndata: {\"a\":\r\ndata: 7}\r\n\r\n"
	for _, name := range []string{"reply.json", "<stdin>"} {
		file, err := ParseText(name, stream)
		if err != nil || len(file.Roots) != 1 {
			t.Fatalf("%s: %v", name, err)
		}
		a := file.Roots[0].Get("a")
		if a.Text != "7" || file.Position(a).String() != name+":7:7" {
			t.Errorf("got %s at %s", a, file.Position(a))
		}
	}
}

func TestYAMLTextStaysAsWritten(t *testing.T) {
	file, err := ParseText("a.yaml", "{007: 0042, True: FALSE, hex: 0x1F, half: .5, big: 1_000}")
	if err != nil {
		t.Fatal(err)
	}
	var got map[string]string
	want := map[string]string{"007": "0042", "True": "FALSE", "hex": "0x1F", "half": ".5", "big": "1_000"}
	if err := file.Decode(file.Roots[0], &got); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestYAMLErrorsNameCommonSlips(t *testing.T) {
	for text, want := range map[string]string{
		"match: */delete_*\n":       "starts with *",
		"env: {A: ${B}}\n":          "with ${ in it",
		"a:\n\tb: 1\n":              "indent with spaces",
		"a: 1\nb:\u00a02\n\nc: 3\n": "line 2 has a no-break",
	} {
		if _, err := ParseText("a.yaml", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
