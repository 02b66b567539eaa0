package rank

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/words"
)

// Gist returns the text to embed for a query or for a part of a tool: its words, with identifiers split
// and without the stop words and politeness that would pull every vector the same way.
// Chinese words are followed by their English, which a model that knows only English can still read.
func Gist(text string) string {
	const mostWords = 512
	var kept []string
	for word := range words.All(text) {
		if !words.IsStop(word) && !isFiller(words.Stem(word)) {
			kept = append(kept, word)
			if len(kept) == mostWords {
				break
			}
		}
	}
	return strings.Join(append(kept, translations(kept)...), " ")
}

func translations(all []string) (english []string) {
	for chinese := range lookUp(slices.DeleteFunc(slices.Clone(all), func(word string) bool {
		return !words.IsRun(word)
	})) {
		i := slices.IndexFunc(chinese.alternatives, func(e *entry) bool { return !e.chinese })
		if i >= 0 {
			english = append(english, chinese.alternatives[i].text)
		}
	}
	return english
}

// fieldShares is how much each field's direction counts in a tool's vector.
var fieldShares = [fieldCount]float32{
	Server: 0.3, Name: 0.7, Summary: 0.4, Description: 0.8, ParameterNames: 0.25, ParameterText: 0.4, Domain: 0.2,
	Examples: 1,
}

// A Part is a text, and how much its direction counts in a tool's vector.
type Part struct {
	Text  string
	Share float32
}

// Gists returns the parts of the document for a static model. Each field is one, so that a long description or schema
// does not drown the name.
func (d *Document) Gists() (parts []Part) {
	for field, texts := range d {
		gist := Gist(strings.Join(texts, " "))
		if gist != "" || Field(field) == Name {
			parts = append(parts, Part{gist, fieldShares[field]})
		}
	}
	return parts
}

// Row returns a document's row for EncodeVectors.
func Row(parts []Part, embed func(string) ([]float32, error)) ([]byte, error) {
	var sum []float32
	for _, part := range parts {
		vector, err := embed(part.Text)
		if err != nil {
			return nil, err
		}
		if sum == nil {
			sum = make([]float32, len(vector))
		}
		if len(vector) != len(sum) {
			return nil, errors.New("the model's vectors differ in length")
		}
		squares := float32(0)
		for _, value := range vector {
			squares += float32(value * value)
		}
		for i := 0; i < len(sum) && squares > 0; i++ {
			sum[i] += float32(vector[i] * (part.Share / float32(math.Sqrt(float64(squares)))))
		}
	}
	return encodeRow(sum), nil
}
