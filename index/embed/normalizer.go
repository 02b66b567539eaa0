package embed

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// normalizerDefinition is the "normalizer" of a tokenizer.json. Each type uses a few of the fields.
type normalizerDefinition struct {
	Type        string                  `json:"type"`
	Normalizers []*normalizerDefinition `json:"normalizers"`

	CleanText    bool  `json:"clean_text"`
	SpaceChinese bool  `json:"handle_chinese_chars"`
	StripAccents *bool `json:"strip_accents"`
	Lowercase    bool  `json:"lowercase"`

	CharsMap []byte `json:"precompiled_charsmap"`

	Pattern struct{ String, Regex string } `json:"pattern"`
	Content string                         `json:"content"`
	Prepend string                         `json:"prepend"`

	StripLeft  bool `json:"strip_left"`
	StripRight bool `json:"strip_right"`
}

func (d *normalizerDefinition) compile() (func(string) string, error) {
	if d == nil {
		return func(text string) string { return text }, nil
	}
	switch d.Type {
	case "Sequence":
		return d.sequence()
	case "BertNormalizer":
		return d.bert, nil
	case "Precompiled":
		return newCharsMap(d.CharsMap)
	case "Replace":
		return d.replacer()
	case "Strip":
		return d.strip, nil
	case "Prepend":
		return d.prepend, nil
	case "Lowercase":
		return strings.ToLower, nil
	case "StripAccents":
		return func(text string) string { return without(unicode.M, text) }, nil
	case "NFC":
		return norm.NFC.String, nil
	case "NFD":
		return norm.NFD.String, nil
	case "NFKC":
		return norm.NFKC.String, nil
	case "NFKD":
		return norm.NFKD.String, nil
	}
	return nil, fmt.Errorf("a normalizer of type %q is not supported", d.Type)
}

func (d *normalizerDefinition) sequence() (func(string) string, error) {
	steps := make([]func(string) string, len(d.Normalizers))
	for i, step := range d.Normalizers {
		var err error
		if steps[i], err = step.compile(); err != nil {
			return nil, err
		}
	}
	return func(text string) string {
		for _, step := range steps {
			// Replacements may lengthen the text, and a chain of them must not do so without end.
			if text = step(text); len(text) > 4*mostTextBytes {
				text = strings.ToValidUTF8(text[:4*mostTextBytes], "")
			}
		}
		return text
	}, nil
}

func (d *normalizerDefinition) replacer() (func(string) string, error) {
	if d.Pattern.String != "" {
		return func(text string) string { return strings.ReplaceAll(text, d.Pattern.String, d.Content) }, nil
	}
	if d.Pattern.Regex == "" {
		return nil, errors.New("a Replace normalizer has no pattern")
	}
	pattern, err := regexp.Compile(d.Pattern.Regex)
	if err != nil {
		return nil, fmt.Errorf("a Replace normalizer: %w", err)
	}
	return func(text string) string { return pattern.ReplaceAllLiteralString(text, d.Content) }, nil
}

func (d *normalizerDefinition) strip(text string) string {
	if d.StripLeft {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
	}
	if d.StripRight {
		text = strings.TrimRightFunc(text, unicode.IsSpace)
	}
	return text
}

func (d *normalizerDefinition) prepend(text string) string {
	if text == "" {
		return ""
	}
	return d.Prepend + text
}

func (d *normalizerDefinition) bert(text string) string {
	var cleaned strings.Builder
	cleaned.Grow(len(text))
	for _, r := range text {
		switch {
		case ' ' <= r && r <= '~', r == '\t', r == '\n', r == '\r':
			cleaned.WriteByte(byte(r))
		case d.CleanText && (r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)):
		case d.SpaceChinese && isBertChinese(r):
			cleaned.WriteString(" " + string(r) + " ")
		default:
			cleaned.WriteRune(r)
		}
	}
	text = cleaned.String()
	if d.StripAccents == nil && d.Lowercase || d.StripAccents != nil && *d.StripAccents {
		text = without(unicode.Mn, norm.NFD.String(text))
	}
	if d.Lowercase {
		text = strings.ToLower(text)
	}
	return text
}

// isBertChinese covers the blocks of ideographs that BERT's tokenizer knows of.
func isBertChinese(r rune) bool {
	return 0x3400 <= r && r <= 0x4DBF || 0x4E00 <= r && r <= 0x9FFF || 0xF900 <= r && r <= 0xFAFF ||
		0x20000 <= r && r <= 0x2A6DF || 0x2A700 <= r && r <= 0x2CEAF || 0x2F800 <= r && r <= 0x2FA1F
}

func without(marks *unicode.RangeTable, text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(marks, r) {
			return -1
		}
		return r
	}, text)
}
