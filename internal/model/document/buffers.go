package document

import "sync"

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// WithBuffer hands use the bytes that write appends, in a buffer that is then reused. JSON that is written only to be
// hashed, counted or copied would otherwise be most of a run's garbage.
func WithBuffer[T any](write func(dst []byte) []byte, use func([]byte) T) T {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = write((*buffer)[:0])
	return use(*buffer)
}
