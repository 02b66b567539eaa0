package embed

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var (
	// byteLevelWord is GPT-2's pattern, apart from the look-ahead that byteLevel stands in for.
	byteLevelWord = sync.OnceValue(func() *regexp.Regexp {
		const space = `\s\v\x85\pZ`
		return regexp.MustCompile(`^(?:'s|'t|'re|'ve|'m|'ll|'d| ?\pL+| ?\pN+| ?[^` + space + `\pL\pN]+|([` + space +
			`]+))`)
	})
	// byteLetters holds the visible character that stands for each byte.
	byteLetters = sync.OnceValue(func() (letters [256]rune) {
		spare := rune(256)
		for b := range letters {
			letters[b] = rune(b)
			if b <= ' ' || b > '~' && b <= 0xA0 || b == 0xAD {
				letters[b], spare = spare, spare+1
			}
		}
		return letters
	})
)

// byteLevel cuts text into words, each with the space before it, and spells them as bytes.
func (d *splitterDefinition) byteLevel(text string) (parts []string) {
	if d.AddPrefixSpace != nil && *d.AddPrefixSpace && text != "" && text[0] != ' ' {
		text = " " + text
	}
	for letters := byteLetters(); text != ""; {
		match := byteLevelWord().FindStringSubmatchIndex(text)
		end := match[1]
		_, last := utf8.DecodeLastRuneInString(text[:end])
		if match[2] >= 0 && end < len(text) && end > last {
			// The last of several spaces goes with what follows.
			end -= last
		}
		var word strings.Builder
		for _, b := range []byte(text[:end]) {
			word.WriteRune(letters[b])
		}
		parts, text = append(parts, word.String()), text[end:]
	}
	return parts
}

// A mergeRule is two pieces, written as "a b" or as ["a", "b"].
type mergeRule [2]string

func (r *mergeRule) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '"' {
		return json.UnmarshalDecode(decoder, (*[2]string)(r))
	}
	token, err := decoder.ReadToken()
	if err == nil {
		r[0], r[1], _ = strings.Cut(token.String(), " ")
	}
	return err
}

// newBytePair returns an encoder that joins the pair of neighbours that was learnt first, again and again.
func newBytePair(definition modelDefinition, size int) (encoder, error) {
	if definition.ByteFallback || definition.Continuation != "" || definition.Ending != "" {
		return nil, errors.New("a BPE tokenizer with byte_fallback or marks within words is not supported")
	}
	vocabulary, err := parseVocabulary(definition, size)
	if err != nil {
		return nil, err
	}
	type merge struct{ rank, token int32 }
	merges := make(map[[2]int32]merge, len(definition.Merges))
	for rank, rule := range definition.Merges {
		token, known := vocabulary[rule[0]+rule[1]]
		if !known {
			return nil, fmt.Errorf("merge %d makes a piece that is not in the vocabulary", rank+1)
		}
		merges[[2]int32{vocabulary[rule[0]], vocabulary[rule[1]]}] = merge{int32(rank), token}
	}
	return func(tokens []int32, word string) []int32 {
		start := len(tokens)
		for at, letter := range word {
			// Merging takes the square of the length, and no model reads this far into one word.
			if token, known := vocabulary[string(letter)]; known && at < 4*mostTokens {
				tokens = append(tokens, token)
			}
		}
		for {
			best, at := merge{}, -1
			for i := start; i+1 < len(tokens); i++ {
				m, found := merges[[2]int32(tokens[i:])]
				if found && (at < 0 || m.rank < best.rank) {
					best, at = m, i
				}
			}
			if at < 0 {
				return tokens
			}
			tokens = slices.Replace(tokens, at, at+2, best.token)
		}
	}, nil
}
