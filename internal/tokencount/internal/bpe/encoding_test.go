package bpe

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"

	"github.com/toolcrib/toolcrib/internal/tokencount/internal/memo"
)

type pairing struct {
	name      string
	ours      *Encoding
	reference *tiktoken.Tiktoken
}

var pairings = sync.OnceValue(func() []pairing {
	tiktoken.SetBpeLoader(loader.NewOfflineLoader())
	all := []pairing{{name: "o200k_base", ours: O200k()}, {name: "cl100k_base", ours: CL100k()}}
	for i := range all {
		var err error
		all[i].reference, err = tiktoken.GetEncoding(all[i].name)
		if err != nil {
			panic(err)
		}
	}
	return all
})

func agree(t *testing.T, text string) {
	t.Helper()
	for _, p := range pairings() {
		got, exact := p.ours.Count([]byte(text))
		want := len(p.reference.EncodeOrdinary(text))
		if got != want || !exact {
			t.Errorf("%s: Count(%q) = %d, %v; tiktoken-go counts %d", p.name, text, got, exact, want)
		}
	}
}

// fragments has every class of character, and each boundary that the patterns care about.
var fragments = []string{
	"a", "order", "Z", "HTTP", "ǅ", "ʰ", "é", "É", "e\u0301", "\u0301", "\u093e", "订单", "退款", "のカ", "한국", "ไทย", "Ж",
	"ж",
	"0", "12345", "²", "Ⅷ", "٣", " ", "  ", "\t", "\n", "\r\n", "\v", "\u0085", "\u00a0", "\u2028", "\u3000", "\u200b",
	"\ufeff",
	"'", "'s", "'T", "'re", "'VE", "'m", "'lL", "'d", "'r", "/", "//", "_", "-", ".", `":{"`, `\n`, "，", "😀", "\x00",
	"\x1c", "\x7f",
	"<|endoftext|>", "\ufffd", ":", `":`, "?:",
}

func TestCountsEqualTiktoken(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		var text strings.Builder
		for range random.IntN(9) {
			text.WriteString(fragments[random.IntN(len(fragments))])
		}
		agree(t, text.String())
	}
	for _, fragment := range fragments {
		agree(t, strings.Repeat(fragment, 150))
	}
}

func FuzzCountsEqualTiktoken(f *testing.F) {
	f.Add(strings.Join(fragments, ""))
	f.Add("a\n \nb")
	f.Add(`{"name":"getHTTPResponse","description":"It's 1234 订单。\n"}`)
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || len(text) > 2000 {
			t.Skip("tiktoken-go replaces bad bytes, and is quadratic")
		}
		agree(t, text)
	})
}

func TestASCIITableMatchesUnicode(t *testing.T) {
	for r := range rune(utf8.RuneSelf) {
		got, want := class(asciiClasses[r]), classOf(r)
		if got != want {
			t.Errorf("class of %q is %#x in the table, want %#x", r, got, want)
		}
	}
}

func TestVocabulariesEqualTheLoaders(t *testing.T) {
	for _, p := range pairings() {
		ranks, err := loader.NewOfflineLoader().LoadTiktokenBpe(p.name + ".tiktoken")
		if err != nil {
			t.Fatal(err)
		}
		for token, rank := range ranks {
			got := string(p.ours.vocab.token(uint32(rank)))
			if got != token {
				t.Fatalf("%s: rank %d is %q, want %q", p.name, rank, got, token)
			}
		}
	}
}

func TestLongPieceIsCutAndMarked(t *testing.T) {
	atLimit, exact := O200k().Count([]byte(strings.Repeat("a", maxPiece)))
	if !exact {
		t.Error("a word of maxPiece bytes is marked inexact")
	}
	if got, exact := O200k().Count([]byte(strings.Repeat("a", 64*maxPiece))); exact || got != 64*atLimit {
		t.Errorf("a megabyte word counts %d, %v; want %d, false", got, exact, 64*atLimit)
	}
}

func TestConcurrentCounts(t *testing.T) {
	text := sampleTools(200)
	want := len(pairings()[0].reference.EncodeOrdinary(text))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			got, _ := O200k().Count([]byte(text))
			if got != want {
				t.Errorf("Count = %d, want %d", got, want)
			}
		})
	}
	group.Wait()
}

// sampleTools returns tool definitions in which, as in real ones, a few words
// are very common and the rest form a long tail of made-up identifiers.
func sampleTools(count int) string {
	random := rand.New(rand.NewPCG(3, 4))
	words := strings.Fields("the of a to order customer refund list Returns ID optional filter by status page " +
		"created warehouse SKU ISO-8601 查询订单 (default: 20) idempotency webhook")
	for range 5000 {
		words = append(words,
			string(O200k().vocab.token(uint32(300+random.IntN(3000))))+
				fmt.Sprintf("%c%c", 'a'+random.IntN(26), 'a'+random.IntN(26)))
	}
	zipf := rand.NewZipf(random, 1.3, 4, uint64(len(words)-1))
	phrase := func(length int, separator string) string {
		picked := make([]string, length)
		for i := range picked {
			picked[i] = words[zipf.Uint64()]
		}
		return strings.ToValidUTF8(strings.Join(picked, separator), "")
	}
	var text strings.Builder
	for range count {
		fmt.Fprintf(&text, `{"name":%q,"description":%q,"inputSchema":{"type":"object","properties":{`,
			phrase(3, "_"), phrase(30, " "))
		for range 4 {
			fmt.Fprintf(&text, `%q:{"type":"string","description":%q},`, phrase(2, "_"), phrase(10, " "))
		}
		text.WriteString(`"limit":{"type":"integer","maximum":100}},"additionalProperties":false}}`)
	}
	return text.String()
}

func BenchmarkO200k(b *testing.B) {
	text, p := sampleTools(1000), pairings()[0]
	b.Run("toolcrib", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			emptyCache := &Encoding{
				pieceEnd: p.ours.pieceEnd, vocab: p.ours.vocab, segments: memo.New(), pieces: memo.New(),
			}
			emptyCache.Count([]byte(text))
		}
	})
	b.Run("tiktoken-go", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			p.reference.EncodeOrdinary(text)
		}
	})
}

func BenchmarkLoadO200k(b *testing.B) {
	b.Run("toolcrib", func(b *testing.B) {
		for b.Loop() {
			loadVocabulary("o200k_base.tiktoken")
		}
	})
	b.Run("tiktoken-go", func(b *testing.B) {
		for b.Loop() {
			if _, err := loader.NewOfflineLoader().LoadTiktokenBpe("o200k_base.tiktoken"); err != nil {
				b.Fatal(err)
			}
		}
	})
}
