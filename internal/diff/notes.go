package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

func (c *comparer) notes(p pair, before, after map[string][2]*document.Node) {
	c.spend(len(before) + len(after))
	for _, key := range keysOfBoth(before, after) {
		old, now := before[key], after[key]
		c.note(p, key, old[0], now[0])
		// Putting a definition in place of its reference may drop the note that the reference overrode.
		if old[1] != nil && now[1] != nil {
			c.note(p, key, old[1], now[1])
		}
	}
}

func (c *comparer) note(p pair, key string, old, now *document.Node) {
	if c.notesCompared[[2]*document.Node{old, now}] {
		return
	}
	c.notesCompared[[2]*document.Node{old, now}] = true
	isText := func(note *document.Node) bool { return stated(note) == nil || note.Is(document.String) }
	switch {
	case document.Equal(stated(old), stated(now)):
	case (key == "description" || key == "title") && isText(old) && isText(now):
		if !sameWords(old.Str(), now.Str()) {
			change := c.report(p, "description-changed", "%s", rewording(key, old.Str(), now.Str()))
			change.quoting(old.Str(), now.Str())
			change.loneTitle = key == "title" && (stated(old) == nil || stated(now) == nil)
		}
	case key == "default":
		c.report(p, "default-changed", "%s", valueChange(key, old, now))
	default:
		c.report(p, "keyword-changed", "%s", valueChange(key, old, now))
	}
}

// stated returns nil for a note that says only what holds without it.
func stated(note *document.Node) *document.Node {
	switch {
	case note == nil, note.Is(document.Null):
		return nil
	case note.IsFalse() && slices.Contains([]string{"deprecated", "readOnly", "writeOnly"}, note.Key):
		return nil
	case note.Key == "$schema" && strings.Contains(note.Text, "json-schema.org/draft/2020-12/schema"):
		return nil
	}
	return note
}

func valueChange(key string, old, now *document.Node) string {
	key = term.Cut(key, longestValue)
	switch {
	case old == nil:
		return fmt.Sprintf("now has %s %s", key, schema.Brief(now))
	case now == nil:
		return fmt.Sprintf("no longer has %s %s", key, schema.Brief(old))
	}
	before, after := schema.Brief(old), schema.Brief(now)
	if before == after {
		before, after = contrast(old.String(), now.String())
	}
	return fmt.Sprintf("had %s %s and now has %s", key, before, after)
}

// contrast shows two long texts that start alike from just before where they differ.
func contrast(old, now string) (before, after string) {
	const context = 20
	first, second := []rune(old), []rune(now)
	alike := 0
	for alike < min(len(first), len(second)) && first[alike] == second[alike] {
		alike++
	}
	from := max(alike-context, 0)
	return "…" + term.Cut(string(first[from:]), longestValue), "…" + term.Cut(string(second[from:]), longestValue)
}

// listedApart is listed for the old and the new values of one keyword, which must not read the same.
func listedApart(old, now []string) (before, after string) {
	before, after = listed(old), listed(now)
	if before == after {
		return contrast(strings.Join(old, ", "), strings.Join(now, ", "))
	}
	return before, after
}
