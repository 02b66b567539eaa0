package infer

import (
	"cmp"
	"strings"

	"github.com/toolcrib/toolcrib/catalog"
	"github.com/toolcrib/toolcrib/internal/words"
)

// Summary returns one line that says what a tool does. boilerplate may be nil.
func Summary(t *catalog.Tool, boilerplate *Boilerplate) string {
	line := cmp.Or(firstSentence(boilerplate.Strip(t.Description)), t.Title, strings.Join(words.Split(t.Name), " "))
	runes := []rune(strings.Join(strings.Fields(line), " "))
	return string(runes[:min(len(runes), 120)])
}
