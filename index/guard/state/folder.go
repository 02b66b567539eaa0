package state

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockWait = 10 * time.Second
	// longLived is the lifetime from which a value is written through to the disk. A shorter one would have expired
	// before the machine had started again.
	longLived = 5 * time.Minute
)

// Folder is a store in a folder, for the processes of one user on one machine. Each value is a JSON file.
type Folder struct {
	path string
	// unusable is why there is no path.
	unusable error
	// Values are spread over subfolders with a lock each, so that one write to the disk does not hold up all others.
	shards [16]shard
}

type shard struct {
	mu    sync.Mutex
	swept time.Time
}

// NewFolder returns the store at path. The folder is made, for its owner alone, when it is first used.
func NewFolder(path string) *Folder { return &Folder{path: path} }

// UserFolder returns the store in the user's state directory: toolcrib under $XDG_STATE_HOME, else under
// %LocalAppData% on Windows, else under ~/.local/state.
func UserFolder() *Folder {
	base := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(base) && runtime.GOOS == "windows" {
		base = os.Getenv("LocalAppData")
	}
	if !filepath.IsAbs(base) {
		home, err := os.UserHomeDir()
		if err != nil {
			return &Folder{unusable: err}
		}
		base = filepath.Join(home, ".local", "state")
	}
	return NewFolder(filepath.Join(base, "toolcrib"))
}

// Update implements [Store].
func (f *Folder) Update(ctx context.Context, name string, change Change) error {
	if err := f.update(ctx, name, change); err != nil {
		return fmt.Errorf("%w; name a writable folder as state in the config, or in XDG_STATE_HOME", err)
	}
	return nil
}

func (f *Folder) update(ctx context.Context, name string, change Change) error {
	if f.unusable != nil {
		return f.unusable
	}
	sum := sha256.Sum256([]byte(name))
	hashed := hex.EncodeToString(sum[:])
	directory, s := filepath.Join(f.path, hashed[:1]), &f.shards[sum[0]>>4]
	s.mu.Lock()
	defer s.mu.Unlock()
	lock, err := lockDirectory(ctx, directory)
	if err != nil {
		return err
	}
	defer lock.Close()
	if time.Since(s.swept) > sweepInterval {
		sweep(directory)
		s.swept = time.Now()
	}
	path := filepath.Join(directory, hashed+".json")
	old, err := readValue(path)
	if err != nil {
		return err
	}
	value, lifetime := change(old)
	switch {
	case bytes.Equal(value, old):
		return nil
	case value == nil:
		return os.Remove(path)
	}
	return writeValue(path, value, lifetime)
}

func lockDirectory(ctx context.Context, directory string) (*flock.Flock, error) {
	if err := os.MkdirAll(directory, 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	lock := flock.New(filepath.Join(directory, "lock"))
	if _, err := lock.TryLockContext(ctx, time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking %s: %w", directory, err)
	}
	return lock, nil
}

func readValue(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	// A power cut can leave a short-lived value empty, as only the others are written through.
	if len(bytes.Trim(text, "\x00")) == 0 {
		return nil, nil
	}
	var stored entry
	if err := json.Unmarshal(text, &stored); err != nil {
		return nil, fmt.Errorf("%s is damaged, and can be deleted: %w", path, err)
	}
	return stored.current(), nil
}

func writeValue(path string, value []byte, lifetime time.Duration) error {
	text, err := json.Marshal(entry{value, time.Now().Add(lifetime)})
	if err != nil {
		return err
	}
	directory := filepath.Dir(path)
	// The lock is held, so one name will do.
	file, err := os.OpenFile(filepath.Join(directory, "new"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err == nil && lifetime >= longLived {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	if lifetime >= longLived {
		syncDirectory(directory)
	}
	return nil
}

// syncDirectory makes a rename outlive a power cut, on the systems that allow it.
func syncDirectory(path string) {
	if directory, err := os.Open(path); err == nil {
		_ = directory.Sync()
		directory.Close()
	}
}

// sweep deletes the expired values of a locked directory. What it cannot delete is tried again later.
func sweep(directory string) {
	files, _ := os.ReadDir(directory)
	for _, file := range files {
		path := filepath.Join(directory, file.Name())
		// The folder may be one that the user also keeps other files in.
		if len(file.Name()) != 2*sha256.Size+len(".json") {
			continue
		}
		if value, err := readValue(path); value == nil && err == nil {
			_ = os.Remove(path)
		}
	}
}
