// Package sentence cuts a description into sentences, and cleans them for showing.
package sentence

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
)

// All yields the sentences of a description, each a trimmed piece of it with its closing mark.
// A line break ends one unless the next line carries on in lower case.
func All(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := text; rest != ""; {
			end := sentenceEnd(rest)
			sentence := strings.TrimSpace(rest[:end])
			if sentence != "" && !yield(sentence) {
				return
			}
			rest = rest[end:]
		}
	}
}

// First returns the first sentence, or "".
func First(text string) string {
	for sentence := range All(text) {
		return sentence
	}
	return ""
}

func sentenceEnd(text string) int {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\n':
			if !continuesLine(text[:i], text[i+1:]) {
				return i + 1
			}
		case '.', '!', '?':
			if (i+1 == len(text) || text[i+1] <= ' ') && !endsInAbbreviation(text[:i]) {
				return i + 1
			}
		case "。"[0], "！"[0]:
			r, width := utf8.DecodeRuneInString(text[i:])
			if r == '。' || r == '！' || r == '？' {
				return i + width
			}
		}
	}
	return len(text)
}

func continuesLine(before, after string) bool {
	before = strings.TrimRight(before, " \t\r")
	after = strings.TrimLeft(after, " \t")
	if before == "" || after == "" || strings.HasSuffix(before, ":") || strings.HasSuffix(before, "\n") {
		return false
	}
	return 'a' <= after[0] && after[0] <= 'z' || strings.HasSuffix(before, ",")
}

func endsInAbbreviation(text string) bool {
	tail := text[max(0, len(text)-8):]
	switch tail[strings.LastIndexAny(tail, " (\n")+1:] {
	case "e.g", "E.g", "i.e", "eg", "ie", "vs", "incl", "approx", "U.S", "Inc", "cf":
		return true
	}
	return false
}

// Prose yields a description's sentences without its code blocks and its sections on arguments, replies and examples.
func Prose(description string) iter.Seq[string] {
	return func(yield func(string) bool) {
		inCode, inAside, started := false, false, false
		for rest := description; rest != ""; {
			end := sentenceEnd(rest)
			sentence := strings.TrimSpace(rest[:end])
			rest = rest[end:]
			if strings.Count(sentence, "```")%2 == 1 {
				inCode = !inCode
				continue
			}
			label, labelled := Label(sentence)
			if labelled && started {
				inAside = lexicon.Is(label, lexicon.Aside) || inAside && !lexicon.Is(label, lexicon.OwnHeading)
			}
			if sentence != "" && !inCode && !inAside {
				started = true
				if !yield(sentence) {
					return
				}
			}
		}
	}
}

// Label returns the last word, in lower case, of a short label that opens a sentence: "**Usage example:**", "## Args".
func Label(sentence string) (string, bool) {
	const longestLabel = 32
	head := sentence[:min(len(sentence), longestLabel)]
	end := strings.IndexByte(head, ':')
	if end < 0 {
		end = strings.Index(head, "：")
	}
	if end < 0 && strings.HasPrefix(head, "#") {
		end = len(head)
	}
	if end <= 0 {
		return "", false
	}
	label := strings.TrimRight(head[:end], "*_ ")
	return strings.ToLower(label[strings.LastIndexAny(label, " *#")+1:]), true
}
