package rank

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/words"
)

// passageBytes is about 100 tokens of English. Reading further costs time, and blurs what the tool is for.
const passageBytes = 450

// examplesShare is how much examples count in a vector, against 1 for the tool's own text. With more, tools that
// have none fall behind.
const examplesShare = 0.5

// Readable returns a text as a sentence encoder reads it best: with identifiers as words and, unless it reads Chinese,
// with the English of known Chinese words in the place of all Chinese.
func Readable(text string, readsChinese bool) string {
	var kept []string
	for field := range strings.FieldsSeq(text) {
		parts := words.Split(field)
		switch {
		case !readsChinese && slices.ContainsFunc(parts, words.IsRun):
			english := translations(parts)
			kept = append(append(kept, slices.DeleteFunc(parts, words.IsRun)...), english...)
		case strings.Contains(field, "_"):
			kept = append(kept, parts...)
		default:
			kept = append(kept, field)
		}
	}
	return strings.Join(kept, " ")
}

// Passages returns the texts whose vectors, by a sentence encoder, add up to the document's: what the tool says of
// itself, and what people would ask of it.
func (d *Document) Passages(readsChinese bool) []Part {
	name := words.Split(strings.Join(d[Name], " "))
	server := words.Split(strings.Join(slices.Concat(d[Server], d[Domain]), " "))
	server = slices.DeleteFunc(server, func(word string) bool {
		return slices.Contains(name, word) || saysNothingOfAServer(word)
	})
	about := cmp.Or(strings.TrimSpace(d[Description][0]), d[Summary][0])
	own := strings.Join(append(server, name...), " ") + ": " + cutAt(about, passageBytes)
	passages := []Part{{Readable(own, readsChinese), 1}}
	if len(d[Examples]) > 0 {
		examples := cutAt(strings.Join(d[Examples], ". "), 2*passageBytes)
		passages = append(passages, Part{Readable(examples, readsChinese), examplesShare})
	}
	return passages
}

func saysNothingOfAServer(word string) bool {
	return word == "mcp" || word == "server" || word == "tools"
}

func cutAt(text string, bytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), bytes)], "")
}
