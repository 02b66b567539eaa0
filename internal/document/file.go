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

// Limits on one file.
const (
	MaxFileBytes  = 256 << 20
	MaxDepth      = 200
	MaxAliasNodes = 1_000_000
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
	text, err := decodeText(name, data)
	if err != nil {
		return nil, err
	}
	return ParseText(name, text)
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

// IsJSON reports whether a file is read as JSON: by its extension or, failing that, by its first character.
func IsJSON(name, text string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".json", ".jsonl", ".jsonc", ".ndjson":
		return true
	case ".yaml", ".yml":
		return false
	}
	text = strings.TrimSpace(text)
	return text != "" && strings.Contains("{[/", text[:1])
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
	return &Error{f.KeyPosition(member), fmt.Sprintf("the key %q is given twice", member.Key)}
}

func fileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func readText(name string, r io.Reader, size int64) (string, error) {
	var data bytes.Buffer
	if size <= MaxFileBytes {
		data.Grow(int(size) + bytes.MinRead)
		if _, err := data.ReadFrom(io.LimitReader(r, MaxFileBytes+1)); err != nil {
			return "", fileError(name, err)
		}
	}
	if size > MaxFileBytes || data.Len() > MaxFileBytes {
		return "", fmt.Errorf("%s: larger than the limit of %d MiB", name, MaxFileBytes>>20)
	}
	return decodeText(name, data.Bytes())
}

func decodeText(name string, data []byte) (string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", fileError(name, err)
	}
	file := File{Name: name, Text: string(data)}
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return file.Text, nil
	}
	at := strings.IndexFunc(file.Text, func(r rune) bool { return r == 0 || r == utf8.RuneError })
	return "", file.errorAt(at, "this is not UTF-8 text; save the file as UTF-8, or as UTF-16 with a byte order mark")
}
