package embed

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// tokenizer follows a Hugging Face tokenizer.json. As in model2vec it adds no special tokens and drops
// the unknown one. Text that spells a special token, such as [CLS], is read as ordinary text.
type tokenizer struct {
	normalize func(string) string
	split     func(string) []string
	// encode appends the tokens of one word.
	encode func(tokens []int32, word string) []int32
}

type modelDefinition struct {
	Type       string         `json:"type"`
	Vocabulary jsontext.Value `json:"vocab"`
	// These are for WordPiece and WordLevel.
	Unknown       string `json:"unk_token"`
	Continuation  string `json:"continuing_subword_prefix"`
	MostWordRunes int    `json:"max_input_chars_per_word"`
	// These are for Unigram.
	UnknownID    int  `json:"unk_id"`
	ByteFallback bool `json:"byte_fallback"`
}

// parseTokenizer reads a tokenizer whose tokens must all be below size.
func parseTokenizer(text string, size int) (*tokenizer, error) {
	var definition struct {
		Normalizer   *normalizerDefinition `json:"normalizer"`
		PreTokenizer *splitterDefinition   `json:"pre_tokenizer"`
		Model        modelDefinition       `json:"model"`
	}
	if err := json.Unmarshal([]byte(text), &definition, jsontext.AllowDuplicateNames(true)); err != nil {
		return nil, err
	}
	var t tokenizer
	var err error
	if t.normalize, err = definition.Normalizer.compile(); err != nil {
		return nil, err
	}
	if t.split, err = definition.PreTokenizer.compile(); err != nil {
		return nil, err
	}
	switch definition.Model.Type {
	case "WordPiece", "WordLevel":
		t.encode, err = newWordPiece(definition.Model, size)
	case "Unigram":
		t.encode, err = newUnigram(definition.Model, size)
	default:
		err = fmt.Errorf("a tokenizer of type %q is not supported; WordPiece, WordLevel and Unigram are", definition.Model.Type)
	}
	return &t, err
}

func (t *tokenizer) tokenize(text string) []int32 {
	var tokens []int32
	for _, word := range t.split(t.normalize(text)) {
		tokens = t.encode(tokens, word)
	}
	return tokens
}

var errMoreTokens = errors.New("it has tokens that " + tensorsFile + " has no vectors for")

// newWordPiece returns an encoder that takes the longest known piece, again and again.
func newWordPiece(definition modelDefinition, size int) (func([]int32, string) []int32, error) {
	var vocabulary map[string]int32
	if err := json.Unmarshal(definition.Vocabulary, &vocabulary); err != nil {
		return nil, fmt.Errorf("vocab: %w", err)
	}
	delete(vocabulary, definition.Unknown)
	continuations := map[string]int32{}
	for piece, token := range vocabulary {
		if token < 0 || int(token) >= size {
			return nil, errMoreTokens
		}
		if rest, ok := strings.CutPrefix(piece, definition.Continuation); ok && definition.Type == "WordPiece" {
			continuations[rest] = token
		}
	}
	mostRunes := cmp.Or(definition.MostWordRunes, 100)
	return func(tokens []int32, word string) []int32 {
		if len(word) > mostRunes && len([]rune(word)) > mostRunes {
			return tokens
		}
		before := len(tokens)
		for pieces := vocabulary; word != ""; pieces = continuations {
			token, length := longestPiece(pieces, word)
			if length == 0 {
				return tokens[:before]
			}
			tokens, word = append(tokens, token), word[length:]
		}
		return tokens
	}, nil
}

func longestPiece(pieces map[string]int32, word string) (token int32, length int) {
	for length = len(word); length > 0; length-- {
		if token, ok := pieces[word[:length]]; ok {
			return token, length
		}
	}
	return 0, 0
}
