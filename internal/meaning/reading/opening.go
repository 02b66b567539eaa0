package reading

import (
	"slices"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// mostCandidates is how many sentences are tried before settling for the first.
const mostCandidates = 8

// OpeningText returns an early sentence that is the tool's own and says what it does, without its labels and markup.
// boilerplate may be nil.
func (v Vocabulary) OpeningText(t *catalog.Tool, boilerplate *sentence.Boilerplate) string {
	var buffer [mostTokens]token
	best, bestScore, place := "", 0, 0
	for written := range sentence.Prose(t.Description) {
		text := sentence.Plain(written)
		tokens := v.tokenize(buffer[:0], text)
		if countWords(tokens) < 2 {
			continue
		}
		text, verb := v.fromVerb(text, tokens)
		score := 2 * mostCandidates
		if isAdvice(written, tokens, verb) {
			score -= mostCandidates + 1
		} else {
			place++
			if verb != nil && (place == 1 || verb.Base != "return") {
				score += 2
			}
		}
		// Siblings may share the one sentence that says what each does.
		if boilerplate.Has(written) && (verb == nil || !slices.Contains(words.Split(t.Name), verb.Base)) {
			score -= mostCandidates
		}
		score -= 2 * max(place-1, 0)
		if score > bestScore {
			best, bestScore = withoutTag(text), score
		}
		if bestScore >= 2*mostCandidates+2-2*place || place == mostCandidates {
			break
		}
	}
	return best
}

// withoutTag drops the "[Orders]" that files a tool under a heading.
func withoutTag(text string) string {
	tag, rest, _ := strings.Cut(text, "] ")
	if strings.HasPrefix(tag, "[") && rest != "" {
		return rest
	}
	return text
}

// countWords leaves out numbers and punctuation, so that "1." and "Purpose:" are no sentences.
func countWords(tokens []token) int {
	count := 0
	for _, t := range tokens {
		if !t.Is(lexicon.Divider|lexicon.Pause) && t.word[0] > '9' {
			count++
		}
	}
	return count
}

// fromVerb drops the labels and lead-in before a sentence's verb: "Beta: this tool deletes…" becomes "deletes…".
func (v Vocabulary) fromVerb(text string, tokens []token) (string, *lexicon.Verb) {
	if isChinese(tokens) {
		return chineseTitle(text, tokens)
	}
	head := v.headVerb(tokens, true)
	if head < 0 {
		return text, nil
	}
	start := head
	for start > 0 && (isAdverb(tokens[start-1]) || verbModifiers.Has(tokens[start-1].word)) {
		start--
	}
	// A fronted phrase is part of the meaning, and "for creating" cannot open a sentence.
	if tokens[head].Form == lexicon.Gerund || slices.ContainsFunc(tokens[:start], func(t token) bool {
		return t.Is(lexicon.Pause)
	}) {
		start = 0
	}
	if start == 0 {
		return strings.TrimLeft(text, ":;|- "), tokens[head].Verb
	}
	return text[tokens[start].start:], tokens[head].Verb
}

// chineseTitle drops the trail before a Chinese sentence.
func chineseTitle(text string, tokens []token) (string, *lexicon.Verb) {
	title, detail := cutTrail(tokens)
	acts := chineseActs(text, title, true)
	if len(title) > 0 && len(title) < len(tokens) {
		end := len(text)
		if detail != nil {
			end = tokens[len(tokens)-len(detail)-1].start
		}
		text = strings.TrimSpace(text[title[0].start:end])
	}
	if len(acts) == 0 {
		return text, nil
	}
	return text, acts[0].Verb
}

// isAdvice reports whether a sentence is a heading, a warning or an order to the caller.
func isAdvice(written string, tokens []token, verb *lexicon.Verb) bool {
	label, _ := sentence.Label(written)
	if warningLabels.Has(label) && verb == nil {
		return true
	}
	if isShouted(written) || chineseAdviceOpenings.Has(tokens[0].word) {
		return true
	}
	if verb != nil {
		return false
	}
	isHeading := strings.HasPrefix(written, "#") ||
		strings.HasSuffix(strings.TrimRight(written, "*"), ":") && len(tokens) < 5
	return isHeading || slices.ContainsFunc(tokens, func(t token) bool { return warningWords.Has(t.word) })
}

func isShouted(written string) bool {
	isQuiet := func(r rune) bool { return unicode.IsLetter(r) && !unicode.IsUpper(r) }
	return strings.Count(written, " ") > 2 && !strings.ContainsFunc(written, isQuiet)
}
