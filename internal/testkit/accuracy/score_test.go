package main

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
)

func TestScore(t *testing.T) {
	l := &labels{
		confusable: map[string]bool{pair("s/a", "s/b"): true, pair("s/a", "s/c"): true, pair("s/b", "s/c"): false, pair("s/a", "gone/x"): true, pair("s/c", "s/d"): false},
		arguable:   map[[2]string]bool{{"confusable", pair("s/c", "s/d")}: true},
	}
	p := &part{tools: map[string]tool{"s/a": {Name: "a"}, "s/b": {Name: "b"}, "s/c": {Name: "c"}, "s/d": {Name: "d"}}}
	seen := &observation{findings: []finding{
		{Rule: "confusable-tools", place: place{"s", "b"}, Related: []place{{"s", "a"}}},
		{Rule: "confusable-tools", place: place{"s", "b"}, Related: []place{{"s", "c"}, {"s", "d"}}},
	}}
	s := l.score(p, seen)[3]
	if s.recall() != "50.0% (1/2)" || s.precision() != "50.0% (1/2)" || len(s.unlabelled) != 1 {
		t.Errorf("got %+v", s)
	}
}

func TestLabelsAreWellFormed(t *testing.T) {
	if l, err := readLabels("../../../testdata/corpus/labels"); err != nil || len(l.writes) == 0 {
		t.Fatalf("the labels cannot be read: %v", err)
	}
}

func TestAQuotationComesBackFromItsPlace(t *testing.T) {
	tools := catalogtest.Server(t, "shop.yaml", `[{name: a, inputSchema: {}},
 {name: b, description: "删除 an\n ORDER.", inputSchema: {properties: {"save to": {}}}}]`).Tools
	for quote, want := range map[string]string{"An order.": "an order", "删除": "删除", "save to": "save to"} {
		place := placeOf(tools, quote)
		if got := quoteAt(tools, place); got != want || strings.Contains(place, want) {
			t.Errorf("%q is stored as %q, and read as %q", quote, place, got)
		}
	}
}
