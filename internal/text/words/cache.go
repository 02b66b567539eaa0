package words

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"
)

const (
	// mostCached bounds a Cache, since a runtime reads whatever its users type.
	mostCached  = 1 << 17
	recentSlots = 1 << 12
)

var cacheSeed = maphash.MakeSeed()

// A Cache remembers what a function makes of each word. It is safe for concurrent use.
type Cache[T any] struct {
	compute func(word string) T
	// recent holds the latest word with each hash. It is several times as fast as results.
	recent  [recentSlots]atomic.Pointer[cached[T]]
	results sync.Map
	count   atomic.Int32
}

type cached[T any] struct {
	word   string
	result T
}

// NewCache returns an empty cache of a function.
func NewCache[T any](compute func(word string) T) *Cache[T] { return &Cache[T]{compute: compute} }

// Of returns the function's result for a word.
func (c *Cache[T]) Of(word string) T {
	if len(word) > longestWord {
		return c.compute(word)
	}
	slot := &c.recent[maphash.String(cacheSeed, word)%recentSlots]
	entry := slot.Load()
	if entry == nil || entry.word != word {
		entry = c.find(word)
		slot.Store(entry)
	}
	return entry.result
}

func (c *Cache[T]) find(word string) *cached[T] {
	if entry, ok := c.results.Load(word); ok {
		return entry.(*cached[T])
	}
	// The copy keeps the cache from holding on to the text that the word came from.
	entry := &cached[T]{word: strings.Clone(word)}
	entry.result = c.compute(entry.word)
	if c.count.Add(1)%mostCached == 0 {
		c.results.Clear()
	}
	c.results.Store(entry.word, entry)
	return entry
}
