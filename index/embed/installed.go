package embed

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/atomicfile"
)

// Installed makes a bundle search by meaning if the model that it was built with is on disk: downloaded by [Open], in
// a folder that Open has loaded, or in a folder of the model's name within dir. It never downloads.
// If the model is not there, missing is told why, unless it is nil, and the bundle searches by words.
func Installed(dir string, missing func(error)) index.Option {
	// A runtime opens each new release with the same option.
	var last atomic.Pointer[Model]
	return index.WithEmbedderFrom(func(wanted index.Model) index.Embedder {
		if model := last.Load(); model != nil && model.identity.Digest == wanted.Digest {
			return model
		}
		model, err := find(wanted, dir)
		if err == nil {
			last.Store(model)
			return model
		} else if missing != nil {
			missing(err)
		}
		return nil
	})
}

func find(wanted index.Model, dir string) (*Model, error) {
	var folders []string
	if cached, err := cachePath(wanted.Name); err == nil && isHubName(wanted.Name) {
		folders = append(folders, cached, sharedSnapshot(wanted.Name))
	}
	if note, err := notePath(wanted); err == nil {
		if folder, err := os.ReadFile(note); err == nil {
			folders = append(folders, string(folder))
		}
	}
	if dir != "" && fs.ValidPath(wanted.Name) && !strings.ContainsAny(wanted.Name, `\:`) {
		folders = append(folders, filepath.Join(dir, filepath.Base(wanted.Name)))
	}
	failure := fmt.Errorf("the model %s is not on this machine", wanted.Name)
	for _, folder := range folders {
		if !isFolder(folder) {
			continue
		}
		model, err := LoadFS(os.DirFS(folder), wanted.Name)
		if err != nil {
			failure = fmt.Errorf("the model in %s cannot be loaded: %w", folder, err)
		} else if model.identity.Digest != wanted.Digest {
			failure = fmt.Errorf("the model in %s is another version of %s", folder, wanted.Name)
		} else {
			return model, nil
		}
	}
	return nil, failure
}

func cachePath(name string) (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "toolcrib", "models", filepath.FromSlash(name)), err
}

// notePath is the file that says in which folder a model was last seen. A bundle cannot say: it is the same on every
// machine.
func notePath(model index.Model) (string, error) {
	return cachePath(fmt.Sprintf(".folders/%x", sha256.Sum256([]byte(model.Digest))))
}

// remember does no harm if it fails: the model must then be named again.
func remember(model index.Model, folder string) {
	if note, err := notePath(model); err == nil {
		if absolute, err := filepath.Abs(folder); err == nil {
			_ = atomicfile.Write(note, []byte(absolute))
		}
	}
}
