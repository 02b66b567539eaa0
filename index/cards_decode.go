package index

import (
	"bytes"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// decodeCards reads one card at a time, so that a file of a million "{}" cannot claim memory for a million cards.
func decodeCards(text []byte, count int) ([]Card, error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '[' {
		return nil, fmt.Errorf("not a list")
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
	if _, err := decoder.ReadToken(); err != io.EOF {
		return nil, fmt.Errorf("text after the list")
	}
	return cards, nil
}
