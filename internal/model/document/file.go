package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// File is a parsed file.
type File struct {
	// Name is the path as the user gave it, or a label such as "<stdin>".
	Name string
	// Text is the content as UTF-8, without a byte order mark.
	Text string
	// Roots holds each top-level value: several for JSON Lines and for YAML with several documents.
	Roots []*Node
	// Repeated holds each member whose key its object had already given. The last value is the one in the tree.
	Repeated []*Node

	// spellings holds the text of each YAML scalar that JSON spells otherwise, such as 007 and True.
	spellings map[*Node]string
	// copied holds the offset of each YAML value that an alias copies, and which therefore stands for several nodes.
	copied map[int]bool

	// parts holds the files that Include has added, in order of their offsets.
	parts []part

	// unloaded is set in what Unloaded returns.
	unloaded *unloaded

	markOnce sync.Once
	marks    []mark
}

// Read reads and parses the file at path.
func Read(path string) (*File, error) {
	text, err := ReadText(path)
	if err != nil {
		return nil, err
	}
	return ParseText(path, text)
}

// Parse parses data. The name appears in errors, and its extension can say that the data is YAML.
func Parse(name string, data []byte) (*File, error) {
	text, err := checkEncoding(name, string(data))
	if err != nil || strings.HasPrefix(text, "\uFEFF") {
		text, err = readText(name, bytes.NewReader(data), int64(len(data)))
	}
	if err != nil {
		return nil, err
	}
	return ParseText(name, text)
}

// ParseValue is Parse for a caller that needs only the first value, which is nil if there is none.
func ParseValue(name string, data []byte) (*Node, error) {
	file, err := Parse(name, data)
	if err != nil || len(file.Roots) == 0 {
		return nil, err
	}
	return file.Roots[0], nil
}

// ReadText returns the text of a file saved as UTF-8, or as UTF-16 with a byte order mark.
func ReadText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fileError(path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", fileError(path, err)
	}
	return readText(path, file, info.Size())
}

// ReadTextFrom is ReadText for a stream.
func ReadTextFrom(name string, r io.Reader) (string, error) { return readText(name, r, 0) }

// ParseText parses text that ReadText returned.
func ParseText(name, text string) (*File, error) {
	file := &File{Name: name, Text: text}
	parse := file.parseYAML
	if IsJSON(name, text) {
		parse = file.parseJSON
	}
	if err := parse(); err != nil {
		return nil, err
	}
	return file, nil
}

// IsJSON reports whether a file is read as JSON: by its extension or, failing that, by how it starts.
func IsJSON(name, text string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".json", ".jsonl", ".jsonc", ".ndjson":
		return true
	case ".yaml", ".yml":
		return false
	}
	text = strings.TrimSpace(text)
	return text != "" && strings.Contains("{[/", text[:1]) || isEventStream(text)
}

// Root returns the file's only value, or nil if it is empty. It refuses several values and repeated keys,
// which in a settings file would silently lose what the user wrote.
func (f *File) Root() (*Node, error) {
	switch {
	case len(f.Repeated) > 0:
		return nil, f.RepeatedKeyError(f.Repeated[0])
	case len(f.Roots) > 1:
		return nil, f.Errorf(f.Roots[1], "a second document starts here, and this file may hold only one")
	case len(f.Roots) == 0:
		return nil, nil
	}
	return f.Roots[0], nil
}

// RepeatedKeyError reports one of the file's Repeated members.
func (f *File) RepeatedKeyError(member *Node) error {
	return f.KeyErrorf(member, "the key %q is given twice", member.Key)
}

func fileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func readText(name string, r io.Reader, size int64) (string, error) {
	var text strings.Builder
	limited := &io.LimitedReader{R: r, N: MaxFileBytes + 1}
	if size <= MaxFileBytes {
		text.Grow(int(size))
		const pieceBytes = 4096
		if _, err := io.CopyBuffer(&text, transform.NewReader(limited, unicode.BOMOverride(transform.Nop)),
			make([]byte, pieceBytes)); err != nil {
			return "", fileError(name, err)
		}
	}
	if size > MaxFileBytes || limited.N == 0 {
		return "", fmt.Errorf("%s: larger than the limit of %d MiB", name, MaxFileBytes>>20)
	}
	return checkEncoding(name, text.String())
}

func checkEncoding(name, text string) (string, error) {
	if utf8.ValidString(text) && !strings.Contains(text, "\x00") {
		return text, nil
	}
	at := strings.IndexFunc(text, func(r rune) bool { return r == 0 || r == utf8.RuneError })
	return "", (&File{Name: name, Text: text}).errorAt(at,
		"this is not UTF-8 text; save the file as UTF-8, or as UTF-16 with a byte order mark")
}
