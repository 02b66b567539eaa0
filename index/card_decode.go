package index

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
)

// smallestCard is less than the bytes of a card's field names. It keeps a false count from claiming memory.
const smallestCard = 64

// decodeCards reads exactly count cards, and checks the order that lookups rely on. It keeps text, which must not
// change.
func decodeCards(text []byte, count int) ([]Card, error) {
	if count > len(text)/smallestCard {
		return nil, fmt.Errorf("too short for %d cards", count)
	}
	cards := make([]Card, count)
	if !scanCards(unsafe.String(unsafe.SliceData(text), len(text)), cards) {
		clear(cards)
		if err := unmarshalCards(text, cards); err != nil {
			return nil, err
		}
	}
	previous := ""
	for i := range cards {
		card := &cards[i]
		if card.ID <= previous {
			return nil, fmt.Errorf("%q is out of order", card.ID)
		}
		if card.Tokens < 0 || card.CallsPerMinute < 0 {
			return nil, fmt.Errorf("%q has a negative number", card.ID)
		}
		previous = card.ID
	}
	return cards, nil
}

// unmarshalCards fills cards from any JSON, such as a later release's with more fields.
func unmarshalCards(text []byte, cards []Card) error {
	read := 0
	// Decoding through a function stops at the first card too many, which a slice would grow to hold.
	next := json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, _ *struct{}) error {
		read++
		if read > len(cards) {
			return fmt.Errorf("more than %d cards", len(cards))
		}
		return json.UnmarshalDecode(decoder, &cards[read-1])
	})
	if err := json.Unmarshal(text, new([]struct{}), json.WithUnmarshalers(next)); err != nil {
		return err
	}
	if read < len(cards) {
		return fmt.Errorf("%d cards, not %d", read, len(cards))
	}
	return nil
}

// scanCards fills cards from text laid out exactly as this release writes it, and reports whether it was.
// It is several times as fast as unmarshalCards, as the cards' strings are slices of text.
func scanCards(text string, cards []Card) bool {
	const runBytes = 256 << 10
	type run struct {
		text  string
		cards []Card
	}
	var runs []run
	rest, opens := strings.CutPrefix(text, "[")
	rest, closes := strings.CutSuffix(rest, "\n]\n")
	for rest != "" {
		end := min(runBytes, len(rest))
		line, _, _ := strings.Cut(rest[end:], "\n")
		text := rest[:end+len(line)]
		count := strings.Count(text, "\n")
		if count > len(cards) {
			return false
		}
		runs = append(runs, run{text, cards[:count]})
		rest = rest[len(text):]
		cards = cards[count:]
	}
	if !opens || !closes || len(cards) > 0 || len(runs) == 0 {
		return false
	}
	runs[len(runs)-1].text += ","
	return !slices.Contains(parallel.Map(runs, func(r run) bool { return scanRun(r.text, r.cards) }), false)
}

// scanRun reads one card a line, each with a comma after it.
func scanRun(text string, cards []Card) bool {
	s := cardScanner{rest: text}
	for i := range cards {
		c := &cards[i]
		s.expect("\n{\"id\":")
		c.ID = s.string()
		c.Domain = s.text(`,"domain":`)
		c.Action = s.text(`,"action":`)
		c.Summary = s.text(`,"summary":`)
		c.Parameters = s.text(`,"parameters":`)
		c.Examples = s.list(`,"examples":[`)
		c.Effect = Effect(s.text(`,"effect":`))
		c.EffectSource = EffectSource(s.text(`,"effect_source":`))
		c.InferredEffect = Effect(s.text(`,"inferred_effect":`))
		c.Scopes = s.list(`,"scopes":[`)
		c.Tenants = s.list(`,"tenants":[`)
		c.Approval = Approval(s.text(`,"approval":`))
		c.CallsPerMinute = s.number(`,"calls_per_minute":`)
		c.Bind = s.bindings(`,"bind":{`)
		c.Arguments = s.list(`,"arguments":[`)
		c.IdempotencyKey = s.text(`,"idempotency_key":`)
		c.Parallel = s.skip(`,"parallel":true`)
		c.AppOnly = s.skip(`,"app_only":true`)
		c.ResultChars = s.number(`,"result_chars":`)
		c.Version = s.text(`,"version":`)
		c.Deprecated = s.text(`,"deprecated":`)
		c.SchemaError = s.text(`,"schema_error":`)
		c.Tokens = s.number(`,"tokens":`)
		c.Hash = s.text(`,"hash":`)
		if !s.skip("},") {
			return false
		}
	}
	return s.rest == "" && utf8.ValidString(text)
}

// cardScanner gives up by dropping the rest of its text. A field that is not next is taken as absent.
type cardScanner struct{ rest string }

func (s *cardScanner) skip(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

func (s *cardScanner) expect(prefix string) {
	if !s.skip(prefix) {
		s.rest = ""
	}
}

func (s *cardScanner) text(key string) string {
	if !s.skip(key) {
		return ""
	}
	return s.string()
}

func (s *cardScanner) string() string {
	quoted, escaped := s.rest, false
	s.rest = ""
	if !strings.HasPrefix(quoted, `"`) {
		return ""
	}
	for i := skipPlain(quoted, 1); i < len(quoted) && quoted[i] >= ' '; i = skipPlain(quoted, i+1) {
		switch quoted[i] {
		case '\\':
			i, escaped = i+1, true
		case '"':
			if !escaped {
				s.rest = quoted[i+1:]
				return quoted[1:i]
			}
			value, err := jsontext.AppendUnquote(nil, quoted[:i+1])
			if err == nil {
				s.rest = quoted[i+1:]
			}
			return string(value)
		}
	}
	return ""
}

// skipPlain moves on from text[i], eight bytes at a time, to the next quote, backslash or control character, or to the
// last few bytes.
func skipPlain(text string, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(text); i += 8 {
		eight := binary.LittleEndian.Uint64([]byte(text[i : i+8]))
		found := ((eight ^ '"'*ones - ones) | (eight ^ '\\'*ones - ones) | (eight - ' '*ones)) &^ eight & highs
		if found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	return i
}

func (s *cardScanner) list(opening string) []string {
	if !s.skip(opening) {
		return nil
	}
	values := []string{}
	for more := !strings.HasPrefix(s.rest, "]"); more; more = s.skip(",") {
		values = append(values, s.string())
	}
	s.expect("]")
	return values
}

func (s *cardScanner) bindings(opening string) map[string]Binding {
	if !s.skip(opening) {
		return nil
	}
	bindings := map[string]Binding{}
	for more := true; more; more = s.skip(",") {
		name := s.string()
		if _, repeated := bindings[name]; repeated {
			s.rest = ""
		}
		s.expect(":")
		bindings[name] = Binding(s.string())
	}
	s.expect("}")
	return bindings
}

func (s *cardScanner) number(key string) int {
	if !s.skip(key) {
		return 0
	}
	digits := s.rest[:max(strings.IndexAny(s.rest, ",}"), 0)]
	value, _ := strconv.Atoi(digits) // a number that does not print the same is left for expect to refuse
	s.expect(strconv.Itoa(value))
	return value
}
