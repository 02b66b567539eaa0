package secret

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// maskedNote tells a model that a result is not all as the server sent it, so that it does not write the stars back.
const maskedNote = "[toolcrib replaced a credential in this result with " + Masked + ". That is not the real value.]"

// InListing masks the configured values that a JSON list of tools quotes. Identities go too, since a snapshot is
// committed. A value for which isOwn holds is the server's own word, and stays unless it looks generated.
func (s *Set) InListing(text string, isOwn func(value string) bool) string {
	m := s.forListings()
	m.anywhere = slices.DeleteFunc(mayBeIn(text, m.anywhere), func(v *value) bool {
		return !looksRandom(v.text) && isOwn(v.text)
	})
	m.asPasswords = mayBeIn(text, m.asPasswords)
	if len(m.anywhere)+len(m.asPasswords) == 0 {
		return text
	}
	return string(maskStrings([]byte(text), m, m))
}

// InResult masks the credentials in the result of an MCP tool call. If there were any, it adds a line that says so.
func (s *Set) InResult(result []byte, isError bool) []byte {
	values := s.forResults()
	if isError {
		values = s.forFailures()
	}
	masked := maskStrings(result, values, s.forResults())
	if bytes.Equal(masked, result) {
		return result
	}
	return withNote(masked)
}

// InErrorData masks the credentials in the data of a JSON-RPC error.
func (s *Set) InErrorData(data []byte) []byte {
	return maskStrings(data, s.forFailures(), s.forResults())
}

func withNote(result []byte) []byte {
	var members map[string]json.RawMessage
	if json.Unmarshal(result, &members) != nil || members == nil {
		return result
	}
	var blocks []json.RawMessage
	_ = json.Unmarshal(members["content"], &blocks) // What is no list counts as an empty one.
	if structured := members["structuredContent"]; len(blocks) == 0 && structured != nil {
		// Hosts show structured content only when there is no other, so the note alone would hide it.
		blocks = append(blocks, textBlock(string(structured)))
	}
	members["content"], _ = json.Marshal(append(blocks, textBlock(maskedNote))) // Each part is valid JSON.
	noted, _ := json.Marshal(members)
	return noted
}

func textBlock(text string) json.RawMessage {
	return append(document.AppendQuoted([]byte(`{"type":"text","text":`), text), '}')
}

// maskStrings masks the strings of a JSON text, however they are escaped, and leaves all other bytes as they are.
// Keys and type names go through forStructure, so that a password which is also such a word breaks nothing.
func maskStrings(text []byte, forValues, forStructure masker) []byte {
	if len(forValues.anywhere)+len(forValues.asPasswords) == 0 {
		return text
	}
	lenient := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), lenient...)
	var masked []byte
	var place labels
	copied := 0
	for {
		quoted, ok := nextString(decoder)
		if !ok {
			break
		}
		unquoted, _ := jsontext.AppendUnquote(nil, quoted) // It replaces bad UTF-8, and only complains of it.
		plain := string(unquoted)
		label, isStructure := place.take(decoder, plain)
		m := forValues
		if isStructure {
			m = forStructure
		}
		if hidden := m.mask(plain, label); hidden != plain {
			end := int(decoder.InputOffset())
			masked = append(masked, text[copied:end-len(quoted)]...)
			masked = document.AppendQuoted(masked, hidden)
			copied = end
		}
	}
	if masked == nil {
		return text
	}
	return append(masked, text[copied:]...)
}

func nextString(decoder *jsontext.Decoder) (quoted jsontext.Value, ok bool) {
	for decoder.PeekKind() != '"' {
		if _, err := decoder.ReadToken(); err != nil {
			return nil, false
		}
	}
	quoted, err := decoder.ReadValue()
	return quoted, err == nil
}

// labels follows the strings of a JSON text, to tell under which name each stands.
type labels struct {
	// keys holds the latest key at each depth, and "" at the depth of an array.
	keys []string
	// lastValue is the latest string that was no key.
	lastValue string
}

// take is given each string as the decoder reads it. isStructure says that it is a key or the name of a type.
func (l *labels) take(decoder *jsontext.Decoder, text string) (label string, isStructure bool) {
	depth := decoder.StackDepth()
	for len(l.keys) <= depth {
		l.keys = append(l.keys, "")
	}
	l.keys = l.keys[:depth+1]
	container, tokens := decoder.StackIndex(depth)
	if container == '{' && tokens%2 == 1 {
		l.keys[depth] = text
		return "", true
	}
	if container == '[' {
		l.keys[depth] = ""
	}
	previous := l.lastValue
	l.lastValue = text
	switch key := l.keys[depth]; {
	case key == "type", key == "resultType":
		return "", true
	case strings.EqualFold(key, "value") && namesCredential(previous):
		// Lists of settings look like {"name": "PGPASSWORD", "value": "..."}.
		return previous, false
	}
	// In a schema, the default of "password" is a password too.
	for _, key := range slices.Backward(l.keys) {
		if key != "" && !listed(" default const enum example examples value ", key) {
			return key, false
		}
	}
	return "", false
}
