package index

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/engine/crib"
)

// Option changes how a bundle is opened.
type Option func(*options)

type options struct {
	digest       string
	pinned       bool
	maxSize      int64
	inMemory     bool
	embedder     Embedder
	findEmbedder func(Model) Embedder
}

// WithDigest refuses any bundle but the one with this digest, as `toolcrib index build` prints it.
// An empty digest matches no bundle, so that an unset variable cannot turn the check off.
func WithDigest(digest string) Option {
	return func(o *options) {
		o.pinned = true
		o.digest = strings.ToLower(strings.TrimSpace(digest))
		if o.digest != "" && !strings.Contains(o.digest, ":") {
			o.digest = "sha256:" + o.digest
		}
	}
}

// WithMaxSize limits the bytes of the file, of all that opening unpacks, and of what one load unpacks.
// The default is 256 MiB for each.
func WithMaxSize(bytes int64) Option {
	return func(o *options) { o.maxSize = bytes }
}

// InMemory reads the definitions on opening too, so that the file may then be overwritten and needs no closing.
func InMemory() Option {
	return func(o *options) { o.inMemory = true }
}

// Open opens the bundle at path, and verifies all of it but the definitions, which stay on disk until loaded.
func Open(path string, opts ...Option) (*Bundle, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return openFile(file, path, opts)
}

// OpenFS is like [Open] for a file system such as an embed.FS.
func OpenFS(fsys fs.FS, name string, opts ...Option) (*Bundle, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	return openFile(file, name, opts)
}

// OpenBytes is like [Open] for a bundle in memory. It keeps data, which must not change afterwards.
func OpenBytes(data []byte, opts ...Option) (*Bundle, error) {
	return newBundle(bytes.NewReader(data), int64(len(data)), newOptions(opts))
}

func newOptions(opts []Option) options {
	o := options{maxSize: crib.MaxSize}
	for _, opt := range opts {
		opt(&o)
	}
	return o
}

func openFile(file fs.File, name string, opts []Option) (*Bundle, error) {
	o := newOptions(opts)
	b, err := readFile(file, o)
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if o.inMemory {
		return b, file.Close()
	}
	b.file = file
	return b, nil
}

func readFile(file fs.File, o options) (*Bundle, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, crib.Corrupt("it is a directory")
	}
	if seekable, ok := file.(io.ReaderAt); ok && info.Mode().IsRegular() {
		b, err := newBundle(seekable, info.Size(), o)
		if err == nil && o.inMemory {
			err = b.archive.HoldBlocks()
		}
		return b, err
	}
	data := bytes.NewBuffer(make([]byte, 0, max(min(info.Size(), o.maxSize), 0)+bytes.MinRead))
	justOver := max(o.maxSize, o.maxSize+1) // The sum may overflow.
	if _, err := data.ReadFrom(io.LimitReader(file, justOver)); err != nil {
		return nil, err
	}
	return newBundle(bytes.NewReader(data.Bytes()), int64(data.Len()), o)
}

func newBundle(file io.ReaderAt, size int64, o options) (*Bundle, error) {
	if o.pinned && o.digest == "" {
		return nil, fmt.Errorf("%w: the expected digest is empty", ErrDigestMismatch)
	}
	archive, err := crib.NewReader(file, size, o.maxSize, o.digest)
	if err != nil {
		return nil, err
	}
	b := &Bundle{archive: archive}
	b.aliases = sync.OnceValue(b.positionsByAlias)
	if err := json.Unmarshal(archive.Routes, &b.routes); err != nil {
		return nil, crib.Corrupt("routes: %w", err)
	}
	members, err := b.readMembers()
	if err != nil {
		return nil, err
	}
	if archive.CardEdition < crib.CardEdition {
		b.completeCards()
	}
	if err := b.openSearch(members, &o); err != nil {
		return nil, err
	}
	return b, nil
}

// readMembers verifies every member but the definitions. It decodes the cards while the others are being unpacked.
func (b *Bundle) readMembers() (map[string][]byte, error) {
	names := slices.Sorted(maps.Keys(b.archive.Members))
	if !slices.Contains(names, crib.CardsMember) {
		return nil, crib.Corrupt("%q is missing", crib.CardsMember)
	}
	contents, errs := make([][]byte, len(names)), make([]error, len(names))
	parallel.For(len(names), func(i int) {
		var malformed error
		contents[i], errs[i] = b.archive.MemberWith(names[i], func(data []byte) {
			if names[i] == crib.CardsMember {
				b.cards, malformed = decodeCards(data, b.archive.Tools)
			}
		})
		if errs[i] == nil && malformed != nil {
			errs[i] = crib.Corrupt("%s: %w", crib.CardsMember, malformed)
		}
	})
	members := make(map[string][]byte, len(names))
	for i, name := range names {
		members[name] = contents[i]
	}
	return members, cmp.Or(errs...)
}
