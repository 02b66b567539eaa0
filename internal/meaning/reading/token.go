package reading

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// A token is a word or a mark of punctuation. Unlike package words, this keeps the punctuation and the places in the
// text, as grammar needs the one and quotation the other.
type token struct {
	lexicon.Entry
	word       string
	start, end int
}

// mostTokens bounds the work on one sentence. Its verb is never further in.
const mostTokens = 80

// tokenize appends the tokens of a sentence, leaving out what stands in parentheses.
func (v Vocabulary) tokenize(tokens []token, text string) []token {
	for at := 0; at < len(text) && len(tokens) < mostTokens; {
		var next token
		next, at = v.nextToken(text, at)
		if next.end > next.start {
			tokens = append(tokens, next)
		}
	}
	return v.joinPhrasal(tokens)
}

// nextToken reads what starts at text[at]. The token is empty if that is of no interest.
func (v Vocabulary) nextToken(text string, at int) (token, int) {
	mark := func(roles lexicon.Role, end int) (token, int) {
		return token{lexicon.Entry{Roles: roles}, text[at:end], at, end}, end
	}
	r, width := utf8.DecodeRuneInString(text[at:])
	switch {
	case r == ' ':
	case isWordByte(text[at]):
		return v.englishWord(text, at)
	case r == ',' || r == '，':
		return mark(lexicon.Pause, at+width)
	case r == '/' || r == '&' || r == '、':
		return mark(lexicon.Conjunction, at+width)
	case strings.ContainsRune(":;|]：；】—–", r), r == '-' && !isHyphen(text, at):
		return mark(lexicon.Divider, at+width)
	case r == '`' || r == '"':
		return mark(lexicon.Identifier, closing(text, at+1, r))
	case r == '「' || r == '『' || r == '“':
		// Each is closed by the next code point.
		return mark(lexicon.Identifier, closing(text, at+width, r+1))
	case r == '(':
		return token{}, closing(text, at+width, ')')
	case r == '（':
		return token{}, closing(text, at+width, '）')
	case words.IsCJK(r):
		return v.chineseWord(text, at)
	case unicode.IsLetter(r):
		return mark(0, at+width)
	}
	return token{}, at + width
}

// closing returns the place after the mark that closes a short aside, or from if there is none.
func closing(text string, from int, mark rune) int {
	const longestAside = 200
	i := strings.IndexRune(text[from:min(len(text), from+longestAside)], mark)
	if i >= 0 {
		return from + i + utf8.RuneLen(mark)
	}
	return from
}

func isHyphen(text string, at int) bool {
	return at > 0 && isWordByte(text[at-1]) && at+1 < len(text) && isWordByte(text[at+1])
}

func isWordByte(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '_'
}

func (v Vocabulary) englishWord(text string, start int) (token, int) {
	end := start
	// An apostrophe or a dot is part of a word only inside it.
	joins := func(i int) bool {
		return (text[i] == '\'' || text[i] == '.') && i+1 < len(text) && isWordByte(text[i+1])
	}
	for end < len(text) && (isWordByte(text[end]) || joins(end)) {
		end++
	}
	t := token{word: strings.ToLower(text[start:end]), start: start, end: end}
	t.Entry, _ = v.find(t.word)
	if t.Verb == nil && strings.IndexByte(t.word, '_') >= 0 {
		t.Roles = lexicon.Identifier
	}
	return t, end
}

// chineseWord takes the longest known word, or else one character.
func (v Vocabulary) chineseWord(text string, start int) (token, int) {
	word, width := lexicon.CutChinese(text[start:], func(word string) bool { _, known := v.find(word); return known })
	t := token{word: word, start: start, end: start + width}
	t.Entry, _ = v.find(word)
	t.Roles |= lexicon.Chinese
	return t, t.end
}

// joinPhrasal makes one token of "shut down", "read-only" and "get rid".
func (v Vocabulary) joinPhrasal(tokens []token) []token {
	joined := tokens[:0]
	for _, t := range tokens {
		if len(joined) > 0 {
			last := &joined[len(joined)-1]
			if v.join(last, t) {
				last.end = t.end
				continue
			}
		}
		joined = append(joined, t)
	}
	return joined
}

func (v Vocabulary) join(first *token, second token) bool {
	switch {
	case first.word == "read" && second.word == "only":
		first.word, first.Entry = readOnly, lexicon.Entry{}
	case second.word == "rid" && first.Verb != nil:
		first.Verb = lexicon.Of("remove").Verb
	case second.Is(lexicon.Particle) && !first.Is(lexicon.Chinese):
		base := strings.TrimSuffix(first.word, "s")
		whole := lexicon.Of(base + second.word)
		// After a plural, as in "logs in", the particle is more likely a preposition.
		if whole.Verb == nil || whole.Form != lexicon.Plain || base != first.word && second.Is(lexicon.Preposition) {
			return false
		}
		first.Entry = whole
		if base != first.word {
			first.Form = lexicon.ThirdPerson
		}
	default:
		return false
	}
	return true
}

const readOnly = "readonly"

// nameTokens appends the words of an identifier. Their places are those in the words joined by spaces, which it
// returns.
func (v Vocabulary) nameTokens(tokens []token, name string) ([]token, string) {
	var text strings.Builder
	for word := range words.All(name[:min(len(name), 8*mostTokens)]) {
		text.WriteString(word)
		text.WriteByte(' ')
	}
	return v.tokenize(tokens, text.String()), text.String()
}

// at returns tokens[i], or an empty token beyond either end.
func at(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

// subordinates reports whether the token opens a subordinate clause. "Given" is more often an adjective.
func (t token) subordinates() bool { return t.Is(lexicon.Subordinator) && !t.Is(lexicon.Determiner) }

// english returns the token's word or, for known Chinese, its English.
func (t token) english(asVerb bool) string {
	switch {
	case !t.Is(lexicon.Chinese):
		return strings.TrimSuffix(t.word, "'s")
	case t.Verb != nil && (asVerb || t.Standard == ""):
		return t.Verb.Base
	}
	return cmp.Or(t.Standard, t.word)
}
