package embed

import (
	"encoding/binary"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// charsMap is SentencePiece's table of replacements: a double-array trie over UTF-8 bytes, whose
// values are offsets into a list of NUL-terminated strings.
type charsMap struct {
	trie         []byte
	replacements string
}

func newCharsMap(data []byte) (func(string) string, error) {
	if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
		return nil, errors.New("precompiled_charsmap is cut short")
	}
	trieEnd := 4 + int(binary.LittleEndian.Uint32(data))
	return (&charsMap{data[4:trieEnd], string(data[trieEnd:])}).normalize, nil
}

// normalize follows the Hugging Face tokenizer, which the models were made with: it replaces a short
// grapheme whole if it can, and otherwise each character.
func (m *charsMap) normalize(text string) string {
	const shortGrapheme = 5
	var out strings.Builder
	out.Grow(len(text))
	for text != "" {
		var grapheme string
		if len(text) > 1 && text[0] != '\r' && text[0] < utf8.RuneSelf && text[1] < utf8.RuneSelf {
			grapheme, text = text[:1], text[1:]
		} else {
			grapheme, text, _, _ = uniseg.FirstGraphemeClusterInString(text, -1)
		}
		if replacement, ok := m.lookup(grapheme); ok && len(grapheme) <= shortGrapheme {
			out.WriteString(replacement)
			continue
		}
		for at, r := range grapheme {
			if replacement, ok := m.lookup(grapheme[at : at+utf8.RuneLen(r)]); ok {
				out.WriteString(replacement)
			} else {
				out.WriteRune(r)
			}
		}
	}
	return strings.ToValidUTF8(out.String(), "")
}

// lookup returns the replacement for the shortest prefix of text that has one.
func (m *charsMap) lookup(text string) (string, bool) {
	const leafBit, valueBit = 1 << 8, 1 << 31
	offset := func(unit uint32) uint32 { return unit >> 10 << (unit & (1 << 9) >> 6) }
	node := offset(m.unit(0))
	for i := 0; i < len(text) && text[i] != 0; i++ {
		node ^= uint32(text[i])
		unit := m.unit(node)
		if unit&(valueBit|0xFF) != uint32(text[i]) {
			break
		}
		node ^= offset(unit)
		if unit&leafBit != 0 {
			start := min(int(m.unit(node)&^valueBit), len(m.replacements))
			replacement, _, _ := strings.Cut(m.replacements[start:], "\x00")
			return replacement, true
		}
	}
	return "", false
}

func (m *charsMap) unit(node uint32) uint32 {
	if uint64(node) >= uint64(len(m.trie)/4) {
		return 0
	}
	return binary.LittleEndian.Uint32(m.trie[4*node:])
}
