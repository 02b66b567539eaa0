// Package memo remembers a small number for each text that has been counted, so that the many repeats in
// tool definitions cost one hash each.
package memo

import (
	"hash/maphash"
	"sync/atomic"
)

const (
	slotBits  = 16
	valueMask = 1<<slotBits - 1
)

// A Table maps texts to numbers below 2^16. It is safe for concurrent use and never grows: a clash overwrites the slot.
// It keeps a text's hash and not the text. The seed is random, so a wrong answer has a chance of 1 in 2^48, whatever
// the input.
type Table struct {
	seed  maphash.Seed
	slots [1 << slotBits]atomic.Uint64
}

// A Key stands for a text. Its low bits choose the slot, where the value takes their place.
type Key uint64

// New returns an empty table.
func New() *Table { return &Table{seed: maphash.MakeSeed()} }

// Key returns the key of a text. The variant tells apart the surroundings in which one text counts differently.
func (t *Table) Key(text []byte, variant uint8) Key {
	return Key(maphash.Bytes(t.seed, text) ^ uint64(variant))
}

// Get returns the value that was put under a key, if it is still there.
func (t *Table) Get(key Key) (value int, found bool) {
	slot := t.slots[key&valueMask].Load()
	return int(slot & valueMask), slot&^valueMask == uint64(key)&^valueMask
}

// Put remembers a value, unless it is too large.
func (t *Table) Put(key Key, value int) {
	if value <= valueMask {
		t.slots[key&valueMask].Store(uint64(key)&^valueMask | uint64(value))
	}
}
