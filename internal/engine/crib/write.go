package crib

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
)

// mostDeflated is the longest member read at opening that is worth compressing. Unpacking is most of the cost of
// opening.
const mostDeflated = 2 << 20

// Archive is a sealed bundle.
type Archive struct {
	// Digest identifies the contents.
	Digest string
	// atOpening holds the manifest and the members that it lists, and blocks the definitions.
	atOpening []member
	blocks    []packed
}

type member struct {
	name string
	data []byte
}

// Definitions gives each tool's definition as one line of JSON, on demand, so that they are never all in memory
// unpacked.
type Definitions struct {
	Count  int
	Append func(dst []byte, position int) []byte
}

// NewArchive seals the named members and the definitions. It refuses contents that a reader with the default limit
// would.
func NewArchive(format int, header Header, members map[string][]byte, definitions Definitions) (*Archive, error) {
	count := (definitions.Count + BlockLength - 1) / BlockLength
	manifest := Manifest{
		Format: format, Digest: blankDigest, Tools: definitions.Count, Header: header, Members: map[string]Seal{},
		Blocks: make([]Seal, count),
	}
	a := &Archive{atOpening: []member{{name: manifestMember}}, blocks: make([]packed, count)}
	errs := make([]error, count)
	parallel.For(count, func(n int) { a.blocks[n], manifest.Blocks[n], errs[n] = sealBlock(n, definitions) })
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	size := 0
	for _, name := range slices.Sorted(maps.Keys(members)) {
		data := members[name]
		manifest.Members[name] = Seal{int64(len(data)), checksum(data)}
		a.atOpening = append(a.atOpening, member{name, data})
		size = size + len(data)
	}
	text, err := json.Marshal(manifest, json.Deterministic(true), jsontext.WithIndent(" "),
		jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	text = append(text, '\n')
	size += len(text)
	if size > MaxSize {
		return nil, tooLarge("cards and search data", uint64(size), MaxSize)
	}
	a.Digest = digestOf(text, blankDigest)
	a.atOpening[0].data = bytes.Replace(text, []byte(blankDigest), []byte(a.Digest), 1)
	return a, nil
}

var lineBuffers = sync.Pool{New: func() any { return new([]byte) }}

func sealBlock(n int, definitions Definitions) (packed, Seal, error) {
	buffer := lineBuffers.Get().(*[]byte)
	defer lineBuffers.Put(buffer)
	name, lines := blockName(n), (*buffer)[:0]
	var sums []string
	for position := n * BlockLength; position < min((n+1)*BlockLength, definitions.Count); position++ {
		start := len(lines)
		lines = definitions.Append(lines, position)
		if bytes.IndexByte(lines[start:], '\n') >= 0 {
			return packed{}, Seal{}, fmt.Errorf("%s: definition %d is not compact JSON", name, len(sums)+1)
		}
		sums = append(sums, checksum(lines[start:]))
		lines = append(lines, '\n')
	}
	*buffer = lines
	first, err := json.Marshal(sums)
	if err != nil {
		return packed{}, Seal{}, err
	}
	size := len(first) + len("\n") + len(lines)
	if size > MaxSize {
		return packed{}, Seal{}, tooLarge(name, uint64(size), MaxSize)
	}
	return deflated(name, first, []byte("\n"), lines), Seal{int64(size), checksum(first)}, nil
}

// Bytes returns the zip file. It is the same whenever and wherever it is made.
func (a *Archive) Bytes() ([]byte, error) {
	file, err := a.zip(mostDeflated)
	if err == nil && len(file) > MaxSize {
		file, err = a.zip(MaxSize)
	}
	if len(file) > MaxSize {
		return nil, tooLarge("the file", uint64(len(file)), MaxSize)
	}
	return file, err
}

// zip stores what is read at opening as it is, if that is longer than storeAbove.
func (a *Archive) zip(storeAbove int) ([]byte, error) {
	members := append(parallel.Map(a.atOpening, func(m member) packed {
		if len(m.data) > storeAbove {
			return stored(m.name, m.data)
		}
		return deflated(m.name, m.data)
	}), a.blocks...)
	const headerBytes = 256
	size := 0
	for _, m := range members {
		size += headerBytes + len(m.data)
	}
	file := bytes.NewBuffer(make([]byte, 0, size))
	archive := zip.NewWriter(file)
	for _, m := range members {
		w, err := archive.CreateRaw(&m.header)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return file.Bytes(), err
}
