package embed

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// tokenizer follows a Hugging Face tokenizer.json. Text that spells a special token, such as [CLS], is read as ordinary
// text.
type tokenizer struct {
	normalize func(string) string
	split     func(string) []string
	encode    encoder
	// unknown is the token for what the vocabulary cannot spell, and noToken if it has none.
	unknown int32
	// before and after are the special tokens round a text.
	before, after []int32
}

// An encoder appends the tokens of one word, with noToken for a part that it cannot spell.
type encoder func(tokens []int32, word string) []int32

const noToken = -1

type modelDefinition struct {
	Type       string         `json:"type"`
	Vocabulary jsontext.Value `json:"vocab"`
	// These are for WordPiece and WordLevel.
	Unknown       string `json:"unk_token"`
	Continuation  string `json:"continuing_subword_prefix"`
	MostWordRunes int    `json:"max_input_chars_per_word"`
	// These are for BPE.
	Merges []mergeRule `json:"merges"`
	Ending string      `json:"end_of_word_suffix"`

	// These are for Unigram.
	UnknownID    int  `json:"unk_id"`
	ByteFallback bool `json:"byte_fallback"`
}

// parseTokenizer reads a tokenizer whose tokens must all be below size.
func parseTokenizer(text string, size int) (*tokenizer, error) {
	var definition struct {
		Normalizer   *normalizerDefinition `json:"normalizer"`
		PreTokenizer *splitterDefinition   `json:"pre_tokenizer"`
		Frame        *frameDefinition      `json:"post_processor"`
		Model        modelDefinition       `json:"model"`
	}
	if err := json.Unmarshal([]byte(text), &definition, jsontext.AllowDuplicateNames(true)); err != nil {
		return nil, err
	}
	var t tokenizer
	var err error
	t.normalize, err = definition.Normalizer.compile()
	if err != nil {
		return nil, err
	}
	t.split, err = definition.PreTokenizer.compile()
	if err != nil {
		return nil, err
	}
	t.unknown = noToken
	switch definition.Model.Type {
	case "WordPiece", "WordLevel":
		t.encode, t.unknown, err = newWordPiece(definition.Model, size)
	case "Unigram":
		t.encode, err = newUnigram(definition.Model, size)
		t.unknown = int32(definition.Model.UnknownID)
	case "BPE":
		t.encode, err = newBytePair(definition.Model, size)
	default:
		err = fmt.Errorf("a tokenizer of type %q is not supported; WordPiece, WordLevel, Unigram and BPE are",
			definition.Model.Type)
	}
	t.before, t.after = definition.Frame.tokens()
	// A static model may keep the frame of the encoder that it came from, without the vectors.
	isLost := func(token int32) bool { return token < 0 || int(token) >= size }
	t.before = slices.DeleteFunc(t.before, isLost)
	t.after = slices.DeleteFunc(t.after, isLost)
	if isLost(t.unknown) {
		t.unknown = noToken
	}
	return &t, err
}

func (t *tokenizer) spell(text string) (tokens []int32) {
	for _, word := range t.split(t.normalize(strings.ToValidUTF8(text[:min(len(text), mostTextBytes)], ""))) {
		tokens = t.encode(tokens, word)
	}
	return tokens
}

// known returns the tokens of text without what the vocabulary cannot spell.
func (t *tokenizer) known(text string) []int32 {
	return slices.DeleteFunc(t.spell(text), func(token int32) bool { return token == noToken })
}

func (t *tokenizer) tokenize(text string) []int32 {
	if t.unknown == noToken {
		return t.known(text)
	}
	tokens := t.spell(text)
	for i, token := range tokens {
		if token == noToken {
			tokens[i] = t.unknown
		}
	}
	return tokens
}

// spellsChinese reports whether everyday characters have tokens of their own. Those of an English model are bytes, or
// unknown.
func (t *tokenizer) spellsChinese() bool {
	const sample = "查询删除订单"
	tokens := t.spell(sample)
	return len(tokens) <= utf8.RuneCountInString(sample)+1 && !slices.Contains(tokens, noToken)
}

func parseVocabulary(definition modelDefinition, size int) (vocabulary map[string]int32, err error) {
	if err := json.Unmarshal(definition.Vocabulary, &vocabulary); err != nil {
		return nil, fmt.Errorf("vocab: %w", err)
	}
	for piece, token := range vocabulary {
		if (token < 0 || int(token) >= size) && piece != definition.Unknown {
			return nil, errMoreTokens
		}
	}
	return vocabulary, nil
}

var errMoreTokens = errors.New("it has tokens that " + tensorsFile + " has no vectors for")

// newWordPiece returns an encoder that takes the longest known piece, again and again.
func newWordPiece(definition modelDefinition, size int) (encode encoder, unknown int32, err error) {
	vocabulary, err := parseVocabulary(definition, size)
	if err != nil {
		return nil, noToken, err
	}
	unknown, found := vocabulary[definition.Unknown]
	delete(vocabulary, definition.Unknown)
	if !found {
		unknown = noToken
	}
	continuations := map[string]int32{}
	for piece, token := range vocabulary {
		rest, ok := strings.CutPrefix(piece, definition.Continuation)
		if ok && definition.Type == "WordPiece" {
			continuations[rest] = token
		}
	}
	mostRunes := cmp.Or(definition.MostWordRunes, 100)
	return func(tokens []int32, word string) []int32 {
		if len(word) > mostRunes && len([]rune(word)) > mostRunes {
			return append(tokens, noToken)
		}
		before := len(tokens)
		for pieces := vocabulary; word != ""; pieces = continuations {
			token, length := longestPiece(pieces, word)
			if length == 0 {
				return append(tokens[:before], noToken)
			}
			tokens, word = append(tokens, token), word[length:]
		}
		return tokens
	}, unknown, nil
}

func longestPiece(pieces map[string]int32, word string) (token int32, length int) {
	for length = len(word); length > 0; length-- {
		if token, ok := pieces[word[:length]]; ok {
			return token, length
		}
	}
	return 0, 0
}
