// Package bpe counts tokens in OpenAI's o200k_base and cl100k_base encodings.
//
// It gives tiktoken's counts without its regular expression or its map of
// ranks, which are nearly all of that library's counting and loading time.
package bpe

import (
	"bytes"
	"sync"
	"unsafe"

	"github.com/toolcrib/toolcrib/internal/tokencount/internal/memo"
)

// maxPiece is the length in bytes of the longest word, or run of spaces or
// punctuation, that is counted exactly. A longer one is cut into parts.
const maxPiece = 16 << 10

// An Encoding counts tokens. It is safe for concurrent use.
type Encoding struct {
	pieceEnd func(text string) int
	vocab    *vocabulary
	// segments and pieces remember counts.
	segments, pieces *memo.Table
}

// O200k returns o200k_base, the encoding of GPT-4o and later models. The first
// call loads the vocabulary.
var O200k = lazyEncoding("o200k_base.tiktoken", o200kPieceEnd)

// CL100k returns cl100k_base, the encoding of GPT-3.5 and GPT-4. The first
// call loads the vocabulary.
var CL100k = lazyEncoding("cl100k_base.tiktoken", cl100kPieceEnd)

func lazyEncoding(file string, pieceEnd func(string) int) func() *Encoding {
	return sync.OnceValue(func() *Encoding {
		return &Encoding{pieceEnd: pieceEnd, vocab: loadVocabulary(file), segments: memo.New(), pieces: memo.New()}
	})
}

// Count returns the number of tokens in text. Special tokens such as
// <|endoftext|> count as ordinary text. The count is exact unless text has a
// piece longer than maxPiece.
func (e *Encoding) Count(text []byte) (tokens int, exact bool) {
	exact = true
	for len(text) > 0 {
		segment := text[:segmentEnd(text)]
		text = text[len(segment):]
		key := e.segments.Key(segment, 0)
		count, known := e.segments.Get(key)
		if !known {
			var whole bool
			count, whole = e.countPieces(segment)
			if whole {
				e.segments.Put(key, count)
			}
			exact = exact && whole
		}
		tokens += count
	}
	return tokens, exact
}

// segmentEnd returns the end of the first key in JSON or TypeScript, as in `type":` and `limit?:`. No piece runs on
// from a letter into such punctuation, and schemas repeat what stands between two keys far more often than not.
func segmentEnd(text []byte) int {
	for from := 0; ; {
		colon := bytes.IndexByte(text[from:], ':')
		if colon < 0 {
			return len(text)
		}
		end := from + colon
		from = end + 1
		if end > 0 && (text[end-1] == '"' || text[end-1] == '?') {
			end--
		}
		if end > 0 && 'a' <= text[end-1]|0x20 && text[end-1]|0x20 <= 'z' {
			return end
		}
	}
}

func (e *Encoding) countPieces(segment []byte) (tokens int, exact bool) {
	exact = true
	// The splitter and the vocabulary read strings, and keep none.
	text := unsafe.String(unsafe.SliceData(segment), len(segment))
	for end := 0; end < len(text); {
		start := end
		end += e.pieceEnd(text[start:])
		for ; end-start > maxPiece; start += maxPiece {
			tokens = tokens + e.vocab.merge(text[start:start+maxPiece])
			exact = false
		}
		if end-start == 1 {
			tokens++
			continue
		}
		key := e.pieces.Key(segment[start:end], 0)
		count, known := e.pieces.Get(key)
		if !known {
			count = e.vocab.count(text[start:end])
			e.pieces.Put(key, count)
		}
		tokens += count
	}
	return tokens, exact
}
