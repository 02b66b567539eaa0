package manifest

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
)

// listInputs expands directories, and keeps one of the paths that lead to the same file.
func (r *Reader) listInputs(paths []string) ([]*input, error) {
	var inputs []*input
	seen := map[string]*input{}
	add := func(path string, walked bool) {
		in := &input{path: path, walked: walked}
		realPath := realpath.Of(path)
		if r.Configured != nil && path != "-" {
			in.configured = r.Configured(path)
		}
		earlier := seen[realPath]
		if earlier == nil {
			inputs, seen[realPath] = append(inputs, in), in
			return
		}
		earlier.walked = earlier.walked && walked
		if earlier.configured == "" && in.configured != "" {
			earlier.path, earlier.configured = path, in.configured
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			add(path, false)
		} else if err := walkDirectory(path, func(path string) { add(path, true) }); err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

func walkDirectory(directory string, found func(path string)) error {
	// The separator makes the walk enter a directory that is named through a link.
	root := directory + string(filepath.Separator)
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		name := strings.ToLower(entry.Name())
		hidden := strings.HasPrefix(name, ".")
		if entry.IsDir() {
			if hidden || slices.Contains([]string{
				"node_modules", "vendor", "venv", "site-packages", "__pycache__",
			}, name) {
				return filepath.SkipDir
			}
			return nil
		}
		if hidden || !MayHoldTools(name) || isAnswer(path) {
			return nil
		}
		// A pipe or a device would block the read. A dangling link is left for the read to report.
		if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
			found(path)
		}
		return nil
	})
}

// isAnswer reports whether a file is a model's answer to the prompt that toolcrib enrich wrote beside it. An answer
// lists tools too, and may have prose around its JSON.
func isAnswer(path string) bool {
	const digestLength = 8
	stem, isJSON := strings.CutSuffix(path, ".json")
	digest := stem[strings.LastIndexByte(stem, '-')+1:]
	endsInDigest := len(digest) == digestLength && strings.Trim(digest, "0123456789abcdef") == ""
	return isJSON && endsInDigest && realpath.Exists(stem+".md")
}

// MayHoldTools reports whether a file of that name is read when it is found in a directory.
func MayHoldTools(name string) bool {
	return slices.Contains([]string{".json", ".jsonl", ".jsonc", ".ndjson", ".yaml", ".yml", ".snap"},
		strings.ToLower(filepath.Ext(name)))
}
