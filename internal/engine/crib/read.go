package crib

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/flate"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
)

// maxExpansion is the most that deflate can shrink data by.
const maxExpansion = 1032

// Reader reads the members of a bundle whose manifest has been verified. It is safe for concurrent use.
type Reader struct {
	Manifest
	files map[string]*zip.File
	// held has the packed blocks of definitions, once HoldBlocks has read them.
	held map[string][]byte
}

// NewReader verifies the manifest, and that the zip holds exactly the members that it lists, within limit.
// If expect is not empty, the digest must equal it.
func NewReader(file io.ReaderAt, size, limit int64, expect string) (*Reader, error) {
	if size > limit {
		return nil, tooLarge("the file", uint64(size), limit)
	}
	archive, err := zip.NewReader(file, size)
	if errors.Is(err, zip.ErrFormat) {
		return nil, Corrupt("not a zip file, or cut short")
	} else if err != nil {
		return nil, Corrupt("%w", err)
	}
	r := &Reader{files: make(map[string]*zip.File, len(archive.File))}
	for _, f := range archive.File {
		switch {
		case strings.HasSuffix(f.Name, "/"): // zip programs add entries for folders
		case r.files[f.Name] != nil:
			return nil, Corrupt("%q is there twice", f.Name)
		case f.UncompressedSize64 > uint64(limit):
			return nil, tooLarge(fmt.Sprintf("%q", f.Name), f.UncompressedSize64, limit)
		case f.CompressedSize64 > uint64(size) || f.UncompressedSize64/maxExpansion > f.CompressedSize64:
			return nil, Corrupt("%q has an impossible size", f.Name)
		default:
			r.files[f.Name] = f
		}
	}
	if err := r.readManifest(expect); err != nil {
		return nil, err
	}
	if err := r.checkListing(limit); err != nil {
		return nil, err
	}
	return r, nil
}

func tooLarge(what string, size uint64, limit int64) error {
	return fmt.Errorf("%w: %s: %d bytes, and the limit is %d", ErrTooLarge, what, size, limit)
}

func (r *Reader) readManifest(expect string) error {
	text, err := r.unpack(manifestMember)
	if err != nil {
		return err
	}
	// A newer format may have changed any other field, so its version is then read alone.
	malformed := json.Unmarshal(text, &r.Manifest)
	version := struct {
		Format int `json:"format"`
	}{r.Format}
	if malformed != nil && json.Unmarshal(text, &version) != nil {
		return Corrupt("%s: %w", manifestMember, malformed)
	}
	switch {
	case version.Format > Format:
		return fmt.Errorf("%w: it is version %d, and this release of toolcrib reads up to %d",
			ErrNewerFormat, version.Format, Format)
	case version.Format < 1:
		return Corrupt("%s has no format version", manifestMember)
	case malformed != nil:
		return Corrupt("%s: %w", manifestMember, malformed)
	}
	if digestOf(text, r.Digest) != r.Digest {
		return Corrupt("%s does not match its digest", manifestMember)
	}
	if expect != "" && expect != r.Digest {
		return fmt.Errorf("%w: its digest is %s, not %s", ErrDigestMismatch, r.Digest, expect)
	}
	return nil
}

func (r *Reader) checkListing(limit int64) error {
	if r.Tools < 0 || len(r.Blocks) != (r.Tools+BlockLength-1)/BlockLength {
		return Corrupt("%d blocks of definitions cannot hold %d tools", len(r.Blocks), r.Tools)
	}
	unlisted := maps.Clone(r.files)
	delete(unlisted, manifestMember)
	tick := func(name string, seal Seal) error {
		f := unlisted[name]
		if f == nil {
			return Corrupt("%q is missing", name)
		}
		if int64(f.UncompressedSize64) != seal.Size {
			return Corrupt("%q has %d bytes, not %d", name, f.UncompressedSize64, seal.Size)
		}
		delete(unlisted, name)
		return nil
	}
	atOpening := r.files[manifestMember].UncompressedSize64
	for _, name := range slices.Sorted(maps.Keys(r.Members)) {
		if err := tick(name, r.Members[name]); err != nil {
			return err
		}
		atOpening += uint64(r.Members[name].Size)
		if atOpening > uint64(limit) {
			return tooLarge("cards and search data", atOpening, limit)
		}
	}
	for i, seal := range r.Blocks {
		if err := tick(blockName(i), seal); err != nil {
			return err
		}
	}
	if len(unlisted) > 0 {
		return Corrupt("%q is not in the manifest", slices.Min(slices.Collect(maps.Keys(unlisted))))
	}
	return nil
}

// Member returns the verified bytes of a member that the manifest lists.
func (r *Reader) Member(name string) ([]byte, error) { return r.MemberWith(name, func([]byte) {}) }

// MemberWith is Member that calls meanwhile on the bytes while they are being verified. Its work is void if that fails.
func (r *Reader) MemberWith(name string, meanwhile func(data []byte)) ([]byte, error) {
	data, err := r.unpack(name)
	if err != nil {
		return nil, err
	}
	sum := make(chan string)
	go func() { sum <- checksum(data) }()
	meanwhile(data)
	if <-sum != r.Members[name].SHA256 {
		return nil, Corrupt("%q does not match its checksum", name)
	}
	return data, nil
}

// HoldBlocks reads the blocks of definitions into memory as they are packed, so that Block needs the file no longer.
// It must be called before the reader is shared.
func (r *Reader) HoldBlocks() error {
	held := make(map[string][]byte, len(r.Blocks))
	for n := range r.Blocks {
		f := r.files[blockName(n)]
		source, err := f.OpenRaw()
		if err != nil {
			return readError(f.Name, err)
		}
		held[f.Name] = make([]byte, f.CompressedSize64)
		if _, err := io.ReadFull(source, held[f.Name]); err != nil {
			return readError(f.Name, err)
		}
	}
	r.held = held
	return nil
}

func (r *Reader) openRaw(f *zip.File) (io.Reader, error) {
	if packed, ok := r.held[f.Name]; ok {
		return bytes.NewReader(packed), nil
	}
	return f.OpenRaw()
}

// Block is a run of definitions, each of which is verified only when it is asked for.
type Block struct {
	name  string
	sums  []string
	lines [][]byte
}

// Block unpacks the definitions from position n*BlockLength on.
func (r *Reader) Block(n int) (*Block, error) {
	block := &Block{name: blockName(n)}
	data, err := r.unpack(block.name)
	if err != nil {
		return nil, err
	}
	first, rest, _ := bytes.Cut(data, []byte{'\n'})
	if checksum(first) != r.Blocks[n].SHA256 {
		return nil, Corrupt("%q does not match its checksum", block.name)
	}
	if err := json.Unmarshal(first, &block.sums); err != nil {
		return nil, Corrupt("%q: %w", block.name, err)
	}
	length := min(BlockLength, r.Tools-n*BlockLength)
	block.lines = bytes.SplitN(rest, []byte{'\n'}, length+1)
	if len(block.sums) != length || len(block.lines) != length+1 || len(block.lines[length]) > 0 {
		return nil, Corrupt("%q does not hold %d definitions", block.name, length)
	}
	return block, nil
}

// Definition returns a verified copy of the block's i-th definition.
func (b *Block) Definition(i int) ([]byte, error) {
	if checksum(b.lines[i]) != b.sums[i] {
		return nil, Corrupt("line %d of %q does not match its checksum", i+2, b.name)
	}
	return bytes.Clone(b.lines[i]), nil
}

// inflater is kept between members: making one costs more than unpacking a block.
type inflater struct {
	buffer *bufio.Reader
	flate  io.ReadCloser
}

var inflaters = sync.Pool{New: func() any {
	buffer := bufio.NewReaderSize(nil, 32<<10)
	return &inflater{buffer, flate.NewReader(buffer)}
}}

// unpack skips the zip's CRC: every caller checks a SHA-256 of the bytes that it uses.
func (r *Reader) unpack(name string) ([]byte, error) {
	f := r.files[name]
	if f == nil {
		return nil, Corrupt("%q is missing", name)
	}
	source, err := r.openRaw(f)
	if err != nil {
		return nil, readError(name, err)
	}
	switch f.Method {
	case zip.Store:
		section, ok := source.(io.ReaderAt)
		if ok && f.CompressedSize64 == f.UncompressedSize64 {
			return readStored(name, section, int(f.UncompressedSize64))
		}
	case zip.Deflate:
		in := inflaters.Get().(*inflater)
		defer inflaters.Put(in)
		defer in.buffer.Reset(nil)
		in.buffer.Reset(source)
		if err := in.flate.(flate.Resetter).Reset(in.buffer, nil); err != nil {
			return nil, readError(name, err)
		}
		source = in.flate
	default:
		return nil, Corrupt("%q is compressed by method %d, not by deflate", name, f.Method)
	}
	data := make([]byte, f.UncompressedSize64)
	if _, err := io.ReadFull(source, data); err != nil {
		return nil, readError(name, err)
	}
	extra, _ := source.Read(make([]byte, 1))
	if extra > 0 {
		return nil, Corrupt("%q is longer than the zip says", name)
	}
	return data, nil
}

// readStored reads on every core, as the time goes into the first touch of each page of memory.
func readStored(name string, source io.ReaderAt, size int) ([]byte, error) {
	const pieceBytes = 1 << 20
	data := make([]byte, size)
	errs := make([]error, (size+pieceBytes-1)/pieceBytes)
	parallel.For(len(errs), func(i int) {
		piece := data[i*pieceBytes : min((i+1)*pieceBytes, size)]
		if n, err := source.ReadAt(piece, int64(i*pieceBytes)); n < len(piece) {
			errs[i] = readError(name, err)
		}
	})
	return data, cmp.Or(errs...)
}

// readError does not blame the bundle for a closed file or a failing disk.
func readError(name string, err error) error {
	pathError, ok := errors.AsType[*fs.PathError](err)
	if ok && pathError.Op == "read" && !errors.Is(err, fs.ErrInvalid) {
		return err
	}
	return Corrupt("%q: %w", name, err)
}
