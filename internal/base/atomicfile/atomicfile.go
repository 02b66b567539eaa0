// Package atomicfile replaces a file whole or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write puts data at path, creating its directory. An existing file keeps its permissions and owner, and a link its
// target.
func Write(path string, data []byte) error {
	err := replace(path, data)
	cause := errors.Unwrap(err)
	if cause != nil {
		// The wrapper names the temporary file, which means nothing to the user.
		err = cause
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func replace(path string, data []byte) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		// Renaming over a pipe or a device such as /dev/stdout would destroy it.
		return os.WriteFile(path, data, 0o666)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(path), ".toolcrib-"+rand.Text()+".tmp")
	defer os.Remove(temporary)
	if err := writeSynced(temporary, data, old); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

func writeSynced(path string, data []byte, old fs.FileInfo) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	if old != nil {
		keepOwner(file, old)
		if err := file.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Sync()
}
