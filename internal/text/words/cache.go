package words

import (
	"strings"
	"sync"
	"sync/atomic"
)

// mostCached bounds a Cache, since a runtime reads whatever its users type.
const mostCached = 1 << 17

// A Cache remembers what a function makes of each word. It is safe for concurrent use.
type Cache[T any] struct {
	compute func(word string) T
	results sync.Map
	count   atomic.Int32
}

// NewCache returns an empty cache of a function.
func NewCache[T any](compute func(word string) T) *Cache[T] { return &Cache[T]{compute: compute} }

// Of returns the function's result for a word.
func (c *Cache[T]) Of(word string) T {
	if len(word) > longestWord {
		return c.compute(word)
	}
	if result, ok := c.results.Load(word); ok {
		return result.(T)
	}
	// The copy keeps the cache from holding on to the text that the word came from.
	key := strings.Clone(word)
	result := c.compute(key)
	if c.count.Add(1)%mostCached == 0 {
		c.results.Clear()
	}
	c.results.Store(key, result)
	return result
}
