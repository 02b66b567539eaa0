package embed

import (
	"fmt"
	"strings"
	"unicode"
)

// splitterDefinition is the "pre_tokenizer" of a tokenizer.json, which cuts text into words.
type splitterDefinition struct {
	Type      string                `json:"type"`
	Splitters []*splitterDefinition `json:"pretokenizers"`

	// The rest is for Metaspace. Older files have add_prefix_space in place of prepend_scheme.
	Replacement    string `json:"replacement"`
	PrependScheme  string `json:"prepend_scheme"`
	AddPrefixSpace *bool  `json:"add_prefix_space"`
	Split          *bool  `json:"split"`
}

func (d *splitterDefinition) compile() (func(string) []string, error) {
	if d == nil {
		return func(text string) []string { return []string{text} }, nil
	}
	switch d.Type {
	case "Sequence":
		return d.sequence()
	case "WhitespaceSplit":
		return strings.Fields, nil
	case "Whitespace":
		return func(text string) []string {
			return splitWhere(text, func(before, after rune) bool { return isWordRune(before) != isWordRune(after) })
		}, nil
	case "BertPreTokenizer":
		return func(text string) []string {
			return splitWhere(text, func(before, after rune) bool {
				return isPunctuation(before) || isPunctuation(after)
			})
		}, nil
	case "ByteLevel":
		return d.byteLevel, nil
	case "Metaspace":
		return d.metaspace, nil
	}
	return nil, fmt.Errorf("a pre_tokenizer of type %q is not supported", d.Type)
}

func (d *splitterDefinition) sequence() (func(string) []string, error) {
	steps := make([]func(string) []string, len(d.Splitters))
	for i, step := range d.Splitters {
		var err error
		steps[i], err = step.compile()
		if err != nil {
			return nil, err
		}
	}
	return func(text string) []string {
		parts := []string{text}
		for _, step := range steps {
			var finer []string
			for _, part := range parts {
				finer = append(finer, step(part)...)
			}
			parts = finer
		}
		return parts
	}, nil
}

// metaspace writes each space as a visible mark, which starts the word after it.
func (d *splitterDefinition) metaspace(text string) []string {
	if text == "" {
		return nil
	}
	text = strings.ReplaceAll(text, " ", d.Replacement)
	if d.PrependScheme != "never" && (d.AddPrefixSpace == nil || *d.AddPrefixSpace) &&
		!strings.HasPrefix(text, d.Replacement) {
		text = d.Replacement + text
	}
	if d.Split != nil && !*d.Split {
		return []string{text}
	}
	var parts []string
	start := 0
	for at := range text {
		if at > start && strings.HasPrefix(text[at:], d.Replacement) {
			parts, start = append(parts, text[start:at]), at
		}
	}
	return append(parts, text[start:])
}

// splitWhere cuts text at white space, which it drops, and between the characters for which boundary is true.
func splitWhere(text string, boundary func(before, after rune) bool) []string {
	var parts []string
	for field := range strings.FieldsSeq(text) {
		start, previous := 0, rune(0)
		for at, r := range field {
			if at > 0 && boundary(previous, r) {
				parts, start = append(parts, field[start:at]), at
			}
			previous = r
		}
		parts = append(parts, field[start:])
	}
	return parts
}

func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r <= unicode.MaxASCII && unicode.IsSymbol(r)
}

func isWordRune(r rune) bool { return unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Pc) }
