package live

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

const (
	// maxReplyBytes is the most that a server may send in one message.
	maxReplyBytes = 16 << 20
	// maxSkippedBytes is how much of a larger message is read past before the connection is given up.
	maxSkippedBytes = 1 << 30
	// codeTooLarge marks the error that stands in for a reply over the limit. No server's error has both this code and
	// its message.
	codeTooLarge = -32099
)

// ErrReplyTooLarge means that the server answered with more than toolcrib takes. The connection is still good.
var ErrReplyTooLarge = fmt.Errorf("a reply is larger than the limit of %d MiB", maxReplyBytes>>20)

// A limiter reads a server's messages, and puts an error in the place of a reply that is over the limit. So only the
// request that it answers fails, and not the others on the same connection.
type limiter struct {
	source *bufio.Reader
	// byLine says that each line is a message. Otherwise the whole stream is one.
	byLine bool
	// prefix starts the line of a message, as "data: " does in a stream of events.
	prefix string
	// isSkipping says that the rest of an oversized message, which has been answered for, is still to be read.
	isSkipping bool
	// unread and ended are what Read has left of the last message, and the error that came with it.
	unread []byte
	ended  error
}

func newLimiter(source io.Reader, byLine bool, prefix string) *limiter {
	return &limiter{source: bufio.NewReaderSize(source, 32<<10), byLine: byLine, prefix: prefix}
}

// readPart returns the next piece of a message, which is valid until the next read.
func (l *limiter) readPart() (part []byte, isLast bool, err error) {
	part, err = l.source.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		return part, false, nil
	}
	return part, err != nil || l.byLine, err
}

// next returns a message with its line break. Like bufio's ReadBytes, it may return both a last message and an error.
func (l *limiter) next() ([]byte, error) {
	if l.isSkipping {
		l.isSkipping = false
		if err := l.skip(&outline{}); err != nil {
			return nil, err
		}
	}
	var message []byte
	for {
		part, isLast, err := l.readPart()
		message = append(message, part...)
		if len(message) > maxReplyBytes+len(l.prefix)+len("\r\n") {
			return l.replace(message, isLast, err)
		}
		if isLast {
			return message, err
		}
	}
}

// replace returns the error that stands in for an oversized reply, and nothing for any other message.
func (l *limiter) replace(start []byte, isWhole bool, err error) ([]byte, error) {
	var seen outline
	seen.add(start)
	if !isWhole && seen.replyID() != nil {
		l.isSkipping = true
	} else if !isWhole {
		// Some servers write the ID after the result.
		err = l.skip(&seen)
	}
	id := seen.replyID()
	if id == nil {
		return nil, err
	}
	const standIn = `%s{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%q}}` + "\n"
	replacement := fmt.Appendf(nil, standIn, l.prefix, id, codeTooLarge, ErrReplyTooLarge)
	if !l.byLine {
		return replacement, io.EOF
	}
	return replacement, err
}

func (l *limiter) skip(seen *outline) error {
	for skipped := 0; skipped < maxSkippedBytes; {
		part, isLast, err := l.readPart()
		seen.add(part)
		if isLast {
			return err
		}
		skipped += len(part)
	}
	return ErrReplyTooLarge
}

func (l *limiter) Read(buffer []byte) (int, error) {
	for len(l.unread) == 0 {
		if l.ended != nil {
			return 0, l.ended
		}
		l.unread, l.ended = l.next()
	}
	n := copy(buffer, l.unread)
	l.unread = l.unread[n:]
	return n, nil
}

// An outline is the top level of a JSON object, read piece by piece, with 0 in the place of each object and array.
type outline struct {
	text                []byte
	depth               int
	inString, isEscaped bool
}

func (o *outline) add(part []byte) {
	const longestOutline = 4 << 10
	for _, b := range part {
		kept, depth := b, o.depth
		switch {
		case o.isEscaped:
			o.isEscaped = false
		case o.inString:
			o.isEscaped, o.inString = b == '\\', b != '"'
		case b == '"':
			o.inString = true
		case b == '{' || b == '[':
			kept = '0'
			o.depth++
		case b == '}' || b == ']':
			kept = ' '
			o.depth--
		}
		if depth == 1 && len(o.text) < longestOutline {
			o.text = append(o.text, kept)
		}
	}
}

// replyID returns the ID of what has been read so far, if that is known to be a reply.
func (o *outline) replyID() json.RawMessage {
	var message struct{ ID, Result, Error json.RawMessage }
	whole := bytes.Join([][]byte{[]byte("{"), o.text, []byte("}")}, nil)
	if json.Unmarshal(whole, &message) != nil || message.Result == nil && message.Error == nil {
		return nil
	}
	return message.ID
}
