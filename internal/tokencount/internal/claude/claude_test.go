package claude

import (
	"math/bits"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/tokencount/internal/memo"
)

// The counts are those of the ctok package, with which the end-to-end tests compare at length.
var recorded = []struct {
	text    string
	v3, v47 int
}{
	{"get the order", 3, 3},
	{"Get ONE Order by orderId or URL", 8, 14},
	{"it's 'quoted' and (it)'s I'LL", 15, 18},
	{"so {\"limit\": 1234567, \"tags\": []}, ok", 15, 20},
	{"a  b   c\n\n\td ! e", 10, 11},
	{"a 查询订单 （按 ID），返回“状态”。 ok", 21, 23},
	{"cafe\u0301 q\u0301x \u05b4y ½ ٣ 文 ⚖\ufe0f 文 😀", 28, 28},
	{"non\u00a0breaking zero\u0000byte con\u0007trol", 5, 9},
	{"x İSTANBUL Straẞe ΟΔΟΣ Ⅻ", 25, 29},
}

func TestRecordedCounts(t *testing.T) {
	for _, c := range recorded {
		for range 2 { // the second count is remembered
			v3 := V3().Count([]byte(c.text))
			v47 := V47().Count([]byte(c.text))
			if v3 != c.v3 || v47 != c.v47 {
				t.Errorf("%q counts %d and %d, want %d and %d", c.text, v3, v47, c.v3, c.v47)
			}
		}
	}
}

func TestVocabulariesSuitTheCounter(t *testing.T) {
	for _, pieces := range []string{piecesV3, piecesV47} {
		for piece := range strings.SplitSeq(pieces, "\x00") {
			if len(piece) > 255 || strings.Contains(piece, " ") && strings.Trim(piece, " ") != "" {
				t.Errorf("%q is too long for the ring, or joins a space to something else", piece)
			}
		}
		slots, used := newTrie(pieces).slots, 0
		for _, slot := range slots {
			used += int(slot & taken)
		}
		if used > len(slots)/2 || bits.Len(uint(len(slots)))+8+flagBits > 32 {
			t.Errorf("%d of %d slots are used", used, len(slots))
		}
	}
}

// Markers are bytes that normalising removes, and counts are put together from chunks: neither may show.
func FuzzChunksAddUp(f *testing.F) {
	for _, c := range recorded {
		f.Add(c.text, "\x01\xff\x02 ")
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		for _, tokenizer := range []*Tokenizer{V3(), V47()} {
			count := func(text string) int { return tokenizer.Count([]byte(text)) }
			whole := count(first + "\n7\n" + second)
			parts := count(first+"\n") + 1 + count("\n"+second)
			if whole != parts {
				t.Errorf("%q and %q count %d together and %d apart", first, second, whole, parts)
			}
		}
	})
}

func BenchmarkCount(b *testing.B) {
	for _, c := range recorded[3:6] {
		text := []byte(c.text)
		tokenizer := &Tokenizer{pieces: V47().pieces, known: memo.New()}
		b.Run("known", func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				tokenizer.Count(text)
			}
		})
		b.Run("new", func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				tokenizer.countChunk(text, 0)
			}
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	for name, pieces := range map[string]string{"v3": piecesV3, "v4.7": piecesV47} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				newTrie(pieces)
			}
		})
	}
}
