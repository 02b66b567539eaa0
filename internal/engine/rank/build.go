// Package rank scores tools against a query: by their words with BM25F, and by their vectors.
//
// Every statistic is taken over the tools that one caller can see, so a hidden tool has no effect on
// any score. The byte layouts are specified in docs/internals/search-format.md.
package rank

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/words"
)

// The bundle's members that hold the search data.
const (
	PostingsMember = "search/postings.bin"
	// VectorKeysMember lets the next build keep the vectors of the tools that have not changed.
	VectorKeysMember = "search/vector-keys.bin"
	VectorsMember    = "search/vectors.bin"
)

// Field is a part of a tool's text that has a weight of its own.
type Field uint8

// The fields, in the order of the postings layout.
const (
	Server Field = iota
	Name
	Summary
	Description
	ParameterNames
	ParameterText
	Domain
	Examples
	fieldCount
)

func (f Field) String() string {
	return [...]string{
		"server", "name", "summary", "description", "parameter names", "parameter text", "domain", "examples",
	}[f]
}

// Document is the texts of one tool, by field.
type Document [fieldCount][]string

// counts is how often one term occurs in each field of one document.
type counts [fieldCount]uint8

const postingsMagic = "TCP1"

// Builder collects documents, which are numbered from 0 in the order added. The zero value is ready.
type Builder struct {
	documents int
	lengths   []byte
	terms     map[string]*termPostings
	// byWord spares stemming a word twice.
	byWord   map[string]*termPostings
	inLatest []*termPostings
}

type termPostings struct {
	text     string
	encoded  []byte
	last     int
	inLatest counts
}

// Add appends one document.
func (b *Builder) Add(document *Document) {
	if b.terms == nil {
		b.terms = map[string]*termPostings{}
		b.byWord = map[string]*termPostings{}
	}
	for field, texts := range document {
		length := 0
		for _, text := range texts {
			if Field(field) == Examples {
				text = withoutChineseGrammar(text)
			}
			for word := range words.AllTermsBy(text, func(word string) string { return word }) {
				length++
				b.count(word, field)
			}
			// A name such as PowerPoint is typed as one word as often as two.
			if Field(field) == Server || Field(field) == Summary || Field(field) == Description {
				for compound := range words.Compounds(text) {
					b.count(compound, field)
				}
			}
		}
		b.lengths = binary.LittleEndian.AppendUint16(b.lengths, uint16(min(length, math.MaxUint16)))
	}
	for _, postings := range b.inLatest {
		postings.flush(b.documents)
	}
	b.inLatest = b.inLatest[:0]
	b.documents++
}

func (b *Builder) count(word string, field int) {
	postings := b.byWord[word]
	if postings == nil {
		word = strings.Clone(word)
		term := Term(word)
		postings = b.terms[term]
		if postings == nil {
			postings = &termPostings{text: term}
			b.terms[term] = postings
		}
		b.byWord[word] = postings
	}
	if postings.inLatest == (counts{}) {
		b.inLatest = append(b.inLatest, postings)
	}
	if postings.inLatest[field] < math.MaxUint8 {
		postings.inLatest[field]++
	}
}

// flush encodes the counts gathered for the latest document.
func (p *termPostings) flush(document int) {
	var mask byte
	var repeated uint64
	for field, count := range p.inLatest {
		if count > 0 {
			mask |= 1 << field
		}
		if count > 1 {
			repeated = 1
		}
	}
	p.encoded = append(binary.AppendUvarint(p.encoded, uint64(document-p.last)<<1|repeated), mask)
	for _, count := range p.inLatest {
		if count > 0 && repeated == 1 {
			p.encoded = append(p.encoded, count)
		}
	}
	p.last, p.inLatest = document, counts{}
}

// Bytes returns the postings. The same documents in the same order give the same bytes.
func (b *Builder) Bytes() []byte {
	terms := append(make([]*termPostings, 0, len(b.terms)+1), &termPostings{text: refinedMark, encoded: []byte{0, 0}})
	for _, postings := range b.terms {
		terms = append(terms, postings)
	}
	slices.SortFunc(terms, func(x, y *termPostings) int { return strings.Compare(x.text, y.text) })

	out := []byte(postingsMagic)
	out = binary.LittleEndian.AppendUint32(out, uint32(b.documents))
	out = binary.LittleEndian.AppendUint32(out, uint32(len(terms)))
	out = append(out, b.lengths...)
	textEnd, postingsEnd := 0, 0
	for _, term := range terms {
		textEnd += len(term.text)
		out = binary.LittleEndian.AppendUint32(out, uint32(textEnd))
	}
	for _, term := range terms {
		postingsEnd += len(term.encoded)
		out = binary.LittleEndian.AppendUint32(out, uint32(postingsEnd))
	}
	out = slices.Grow(out, textEnd+postingsEnd)
	for _, term := range terms {
		out = append(out, term.text...)
	}
	for _, term := range terms {
		out = append(out, term.encoded...)
	}
	return out
}
