package index

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// smallestCard is less than the bytes of a card's field names. It keeps a false count from claiming memory.
const smallestCard = 64

// decodeCards reads exactly count cards into one allocation, and checks the order that lookups rely on.
func decodeCards(text []byte, count int) ([]Card, error) {
	if count > len(text)/smallestCard {
		return nil, fmt.Errorf("too short for %d cards", count)
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '[' {
		return nil, errors.New("not a list")
	}
	cards, previous := make([]Card, count), ""
	for i := range cards {
		card := &cards[i]
		if err := json.UnmarshalDecode(decoder, card); err != nil {
			return nil, err
		}
		if card.ID <= previous {
			return nil, fmt.Errorf("%q is out of order", card.ID)
		}
		if card.Tokens < 0 || card.CallsPerMinute < 0 {
			return nil, fmt.Errorf("%q has a negative number", card.ID)
		}
		previous = card.ID
	}
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != ']' {
		return nil, fmt.Errorf("the list does not end after %d cards", count)
	}
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text after the list")
	}
	return cards, nil
}
