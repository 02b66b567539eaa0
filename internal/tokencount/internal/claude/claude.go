// Package claude counts tokens as Claude's two tokenizers do.
//
// Anthropic does not publish them. The rules and vocabularies are those that Sander Land measured from the API's counts
// (github.com/sanderland/ctok, MIT; see NOTICE). Text is normalised, then "marked": bytes are written in for the edges
// and the letter case of words. The count is the fewest pieces of the vocabulary that spell the marked text.
package claude

import (
	"bytes"
	_ "embed"
	"sync"

	"github.com/toolcrib/toolcrib/internal/tokencount/internal/memo"
)

var (
	//go:embed data/v3.bin
	piecesV3 string
	//go:embed data/v4.7.bin
	piecesV47 string
)

// V3 returns the tokenizer of Claude 3 to 4.6. The first call loads the vocabulary.
var V3 = sync.OnceValue(func() *Tokenizer {
	return &Tokenizer{pieces: newTrie(piecesV3), known: memo.New(), foldsQuotes: true, marksCapitals: true}
})

// V47 returns the tokenizer of Claude 4.7 and later. The first call loads the vocabulary.
var V47 = sync.OnceValue(func() *Tokenizer { return &Tokenizer{pieces: newTrie(piecesV47), known: memo.New()} })

// A Tokenizer counts tokens. It is safe for concurrent use.
type Tokenizer struct {
	pieces *trie
	known  *memo.Table
	// foldsQuotes reads curly quotes as straight ones, and marksCapitals reads a word in capitals as a marker and small
	// letters.
	foldsQuotes, marksCapitals bool
}

// edges says on which sides a chunk has a space next to it, or on which sides it ends in a word marker.
type edges uint8

const (
	left edges = 1 << iota
	right
	edgeBits = iota
)

// Count returns the number of tokens that text adds to a prompt.
//
// No piece holds both a space and something else, so text can be cut at any space into chunks that are counted alone
// and remembered. It is cut first after each key of JSON, as schemas often repeat what stands between two keys, and
// what is new then at every space.
func (t *Tokenizer) Count(text []byte) int {
	tokens, _ := t.countChunks(t.normalize(text), 0, true)
	return tokens
}

func (t *Tokenizer) countChunks(text []byte, around edges, byKeys bool) (tokens int, marked edges) {
	for at := 0; at < len(text); {
		start := at
		for start < len(text) && text[start] == ' ' {
			start++
		}
		end := start + chunkLength(text[start:], byKeys)
		spaced := around & left
		if start > at {
			spaced = left
		}
		if end == len(text) {
			spaced |= around & right
		} else if end+1 == len(text) || text[end+1] != ' ' { // a longer run of spaces draws no marker
			spaced |= right
		}
		count, own := t.chunk(text[start:end], spaced, byKeys)
		// One space between the end of a word and the start of the next goes without saying.
		implied := start == at+1 && marked&right != 0 && own&left != 0
		if !implied {
			count += t.pieces.fewest(text[at:start])
		}
		if start == 0 {
			marked = own
		}
		tokens = tokens + count
		marked = marked&left | own&right
		at = end
	}
	return tokens, marked
}

func chunkLength(text []byte, byKeys bool) int {
	if !byKeys {
		length := bytes.IndexByte(text, ' ')
		if length >= 0 {
			return length
		}
	} else if colon := bytes.Index(text, []byte(": ")); colon >= 0 {
		return colon + 1
	}
	return len(text)
}

func (t *Tokenizer) chunk(text []byte, spaced edges, mayHaveSpaces bool) (tokens int, marked edges) {
	if len(text) == 0 {
		return 0, 0
	}
	key := t.known.Key(text, uint8(spaced))
	if packed, found := t.known.Get(key); found {
		return packed >> edgeBits, edges(packed) & (left | right)
	}
	if mayHaveSpaces {
		tokens, marked = t.countChunks(text, spaced, false)
	} else {
		tokens, marked = t.countChunk(text, spaced)
	}
	t.known.Put(key, tokens<<edgeBits|int(marked))
	return tokens, marked
}

func (t *Tokenizer) countChunk(text []byte, spaced edges) (tokens int, marked edges) {
	var room [256]byte
	stream := t.appendMarked(room[:0], text, spaced)
	if stream[0] == wordStart || stream[0] == shift || stream[0] == capitals {
		marked = left
	}
	if stream[len(stream)-1] == wordEnd {
		marked |= right
	}
	return t.pieces.fewest(stream), marked
}
