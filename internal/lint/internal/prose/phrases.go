package prose

import "github.com/toolcrib/toolcrib/internal/text/lexicon"

// phrases finds out in one pass whether a text has any of up to sixteen phrases of three bytes or more. Nearly no text
// does.
type phrases struct {
	list lexicon.List
	// places has, for each byte, a bit for each phrase that has it first, then 16 bits for second and 16 for third.
	places [256]uint64
}

func newPhrases(list lexicon.List) *phrases {
	p := &phrases{list: list}
	for i, phrase := range list {
		for place := range 3 {
			p.places[phrase[place]] |= 1 << (16*place + i)
		}
	}
	return p
}

func (p *phrases) occurIn(text string) bool {
	var matched uint64
	for i := range len(text) {
		matched = (matched<<16 | 0xFFFF) & p.places[text[i]]
		if matched>>32 != 0 && p.list.Starts(text[i-2:]) {
			return true
		}
	}
	return false
}
