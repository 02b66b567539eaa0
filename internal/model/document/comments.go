package document

import (
	"bytes"
)

// blankExtras overwrites comments and trailing commas with spaces, so that offsets stay true.
// hujson does this too, but takes a single value and recurses without a limit.
func blankExtras(data []byte) {
	comma, previous := -1, byte(0)
	for i := 0; i < len(data); i++ {
		c := data[i]
		length := commentLength(data[i:])
		if length > 0 {
			blank(data[i : i+length])
			i += length - 1
			continue
		}
		switch c {
		case ' ', '\t', '\r', '\n':
			continue
		case '"':
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		case '}', ']':
			if comma >= 0 {
				data[comma] = ' '
			}
		}
		comma = -1
		if c == ',' && previous != '[' && previous != '{' {
			comma = i
		}
		previous = c
	}
}

func commentLength(data []byte) int {
	switch {
	case bytes.HasPrefix(data, []byte("//")):
		line, _, _ := bytes.Cut(data, []byte("\n"))
		return len(line)
	case bytes.HasPrefix(data, []byte("/*")):
		body, _, closed := bytes.Cut(data[2:], []byte("*/"))
		if !closed {
			// Leave only the slash, so that the parser reports the unclosed comment at its start.
			blank(data[1:])
			return 0
		}
		return len(body) + 4
	}
	return 0
}
