package index

import (
	"errors"
	"fmt"
	"sync"

	"github.com/toolcrib/toolcrib/internal/engine/crib"
	"github.com/toolcrib/toolcrib/internal/engine/rank"
)

// Embedder turns text into a vector, for search by meaning. It must be safe for concurrent use.
// Package index/embed has one.
//
// If it also has a method Knows(word string) bool, a query with no known word matches nothing by meaning.
// If it has a method Traits() [Traits], it is asked as that says; otherwise as a static model that reads any language.
type Embedder interface {
	// Model identifies the model.
	Model() Model
	// Embed returns the text's vector. Its length does not matter, and zeros mean no direction.
	Embed(text string) ([]float32, error)
}

// Traits says how a model is best asked.
type Traits struct {
	// Sentences says that the model reads a text as a whole, and not word by word.
	Sentences bool
	// Chinese says that it reads Chinese.
	Chinese bool
	// QueryPrompt goes before a query, and ToolPrompt before a tool's text.
	QueryPrompt, ToolPrompt string
}

// TraitsOf returns an embedder's traits.
func TraitsOf(embedder Embedder) Traits {
	if described, ok := embedder.(interface{ Traits() Traits }); ok {
		return described.Traits()
	}
	return Traits{Chinese: true}
}

// Model identifies an embedding model. Two models are the same when their digests are.
type Model struct {
	// Name is for people.
	Name string `json:"name"`
	// Digest changes with anything that changes the vectors.
	Digest string `json:"digest"`
}

func (m Model) String() string { return fmt.Sprintf("%q (%.19s)", m.Name, m.Digest) }

// ErrWrongModel means that the bundle's vectors were not made by the model given to [WithEmbedder].
var ErrWrongModel = errors.New("wrong embedding model")

// WithEmbedder makes searches go by meaning as well as by words. Opening fails with [ErrWrongModel]
// unless the bundle was built with the same model. With no embedder, searches go by words alone.
func WithEmbedder(embedder Embedder) Option {
	return func(o *options) { o.embedder = embedder }
}

// WithEmbedderFrom is [WithEmbedder] for whichever model the bundle was built with. find is called only for a bundle
// that has vectors, and returns nil if it cannot supply the model. Package index/embed has one that looks on disk.
func WithEmbedderFrom(find func(Model) Embedder) Option {
	return func(o *options) { o.findEmbedder = find }
}

// Model returns the model that made the bundle's vectors, and false if it has none.
func (b *Bundle) Model() (Model, bool) {
	if b.search.vectors == nil {
		return Model{}, false
	}
	return Model{Name: b.search.vectors.ModelName, Digest: b.search.vectors.ModelDigest}, true
}

// searchData is what all the surfaces of a bundle search with.
type searchData struct {
	postings *rank.Postings
	vectors  *rank.Vectors
	embedder Embedder
	names    func() *nameIndex
}

// surfaceSearch is what one surface works out on its first search.
type surfaceSearch struct {
	once sync.Once
	view *rank.View
	// successors holds the ID of the newest version of each tool that has a newer one, by place.
	successors map[int]string
	// serviceEnds holds the place after each service's last tool.
	serviceEnds []int
	// domains is counted for the first answer that needs it.
	domains func() []Domain
}

func (b *Bundle) openSearch(members map[string][]byte, o *options) (err error) {
	b.search.postings, err = rank.OpenPostings(members[rank.PostingsMember], len(b.cards))
	if err != nil {
		return crib.Corrupt("%s: %w", rank.PostingsMember, err)
	}
	if data, ok := members[rank.VectorsMember]; ok {
		b.search.vectors, err = rank.OpenVectors(data, len(b.cards))
		if err != nil {
			return crib.Corrupt("%s: %w", rank.VectorsMember, err)
		}
	}
	embedder := o.embedder
	if built, ok := b.Model(); ok && embedder == nil && o.findEmbedder != nil {
		embedder = o.findEmbedder(built)
	}
	b.search.embedder = embedder
	b.search.names = sync.OnceValue(func() *nameIndex { return indexNames(b.cards) })
	if embedder == nil {
		return nil
	}
	switch built, ok := b.Model(); {
	case !ok:
		return fmt.Errorf("%w: the bundle has no vectors; build it with --embed", ErrWrongModel)
	case built.Digest != embedder.Model().Digest:
		return fmt.Errorf("%w: the bundle was built with %v, not %v", ErrWrongModel, built, embedder.Model())
	}
	return nil
}

func (s *Surface) prepared() *surfaceSearch {
	s.search.once.Do(func() {
		s.search.domains = sync.OnceValue(s.Domains)
		s.search.view = s.bundle.search.postings.View(s.positions)
		s.search.successors, s.search.serviceEnds = s.findSuccessors(), s.findServices()
	})
	return &s.search
}
