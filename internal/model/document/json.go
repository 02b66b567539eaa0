package document

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

func (f *File) parseJSON() error {
	return WithBuffer(func(dst []byte) []byte { return append(dst, f.Text...) }, f.parseLenientJSON)
}

// parseLenientJSON overwrites what is not strict JSON in data, which is a copy of the text.
func (f *File) parseLenientJSON(data []byte) error {
	if isEventStream(f.Text) {
		blankEventFields(data)
	}
	err := f.parseStrictJSON(data)
	if isSyntaxError(err) {
		blankExtras(data)
		err = f.parseStrictJSON(data)
	}
	syntax, _ := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case syntax == nil:
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return f.errorAt(len(strings.TrimRight(f.Text, " \t\r\n")), "invalid JSON: the file ends too soon")
	default:
		return f.errorAt(int(syntax.ByteOffset), "invalid JSON: %v", syntax.Err)
	}
}

func isSyntaxError(err error) bool {
	_, is := errors.AsType[*jsontext.SyntacticError](err)
	return is
}

func (f *File) parseStrictJSON(data []byte) error {
	f.Roots, f.Repeated = nil, nil
	p := jsonParser{
		builder: builder{file: f},
		// The text is valid UTF-8, so the second option admits only a lone \ud83d, which real servers do send.
		decoder: jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true),
			jsontext.AllowInvalidUTF8(true)),
	}
	for {
		root, err := p.value()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		f.Roots = append(f.Roots, root)
	}
}

type jsonParser struct {
	builder
	decoder *jsontext.Decoder
	values  int
}

func (p *jsonParser) value() (*Node, error) {
	p.values++
	if p.values > freeValues {
		if err := p.file.checkValues(p.values, int(p.decoder.InputOffset()), MaxValues); err != nil {
			return nil, err
		}
	}
	var kind Kind
	switch p.decoder.PeekKind() {
	case '{':
		return p.container(Object, '}')
	case '[':
		return p.container(Array, ']')
	case '"':
		kind = String
	case '0':
		kind = Number
	case 't', 'f':
		kind = Bool
	default:
		kind = Null
	}
	text, offset, err := p.scalar()
	if err != nil {
		return nil, err
	}
	return p.newNode(kind, text, offset), nil
}

// scalar reads a string, number or literal. Unless it holds escapes, the result is a slice of the file's text.
func (p *jsonParser) scalar() (text string, offset int, err error) {
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return "", 0, err
	}
	end := int(p.decoder.InputOffset())
	offset = end - len(raw)
	switch {
	case raw[0] != '"':
		return p.file.Text[offset:end], offset, nil
	case bytes.IndexByte(raw, '\\') < 0:
		return p.file.Text[offset+1 : end-1], offset, nil
	}
	// The decoder has checked the syntax; what is left is a lone surrogate, which becomes U+FFFD.
	unquoted, _ := jsontext.AppendUnquote(make([]byte, 0, len(raw)), raw)
	return string(unquoted), offset, nil
}

func (p *jsonParser) container(kind Kind, closer jsontext.Kind) (*Node, error) {
	if _, err := p.decoder.ReadToken(); err != nil {
		return nil, err
	}
	node := p.newNode(kind, "", int(p.decoder.InputOffset())-1)
	if p.decoder.StackDepth() > MaxDepth {
		return nil, p.file.tooDeep(node)
	}
	start := len(p.pending)
	for p.decoder.PeekKind() != closer {
		key, keyOffset := "", -1
		if kind == Object {
			var err error
			key, keyOffset, err = p.scalar()
			if err != nil {
				return nil, err
			}
		}
		child, err := p.value()
		if err != nil {
			return nil, err
		}
		child.Key, child.keyAt = key, int32(keyOffset+1)
		p.pending = append(p.pending, child)
	}
	p.close(node, start)
	_, err := p.decoder.ReadToken()
	return node, err
}
