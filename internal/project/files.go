package project

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/embed"
	"github.com/toolcrib/toolcrib/internal/base/atomicfile"
	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/source/clients"
)

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsBundle goes by a zip file's first bytes. It leaves a pipe unread.
func IsBundle(path string) bool {
	if !isRegular(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var start [4]byte
	_, err = io.ReadFull(file, start[:])
	return err == nil && string(start[:]) == "PK\x03\x04" || filepath.Ext(path) == ".crib"
}

// OpenBundle is index.Open with errors worded like those for any other file.
func OpenBundle(path string, options ...index.Option) (*index.Bundle, error) {
	opened, err := index.Open(path, options...)
	failed, ok := errors.AsType[*fs.PathError](err)
	if ok && failed.Op == "open" {
		return nil, fmt.Errorf("%s: %w", path, failed.Err)
	}
	if errors.Is(err, index.ErrCorrupt) && !IsBundle(path) {
		return nil, fmt.Errorf("%s is not a bundle; toolcrib index build writes one", path)
	}
	return opened, err
}

// OwnModel has the bundle at path search by meaning if its model is on disk, and says so if it is not.
func OwnModel(path string, reporter Reporter) index.Option {
	return embed.Installed(filepath.Dir(path), func(why error) {
		reporter.Warnf(
			"searching by words alone, as %v; to download or find it, give it once to the --embed of toolcrib search",
			why,
		)
	})
}

// Spare refuses the output that a flag names if it is one of the inputs.
func Spare(flag, output string, inputs []string) error {
	if output != "-" && realpath.Exists(output) &&
		slices.ContainsFunc(inputs, func(input string) bool { return isSameFile(output, input) }) {
		return fmt.Errorf("%s is an input: give %s another file", output, flag)
	}
	return nil
}

// SpareOthers refuses the output that a flag names if it is a file with something in it, and isOurs does not hold for
// its start.
func SpareOthers(flag, output, kind string, isOurs func(start []byte) bool) error {
	if info, err := os.Stat(output); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	file, err := os.Open(output)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 1<<20))
	if err == nil && !isOurs(start) {
		err = fmt.Errorf("%s is not %s; give %s another file, or delete that one", output, kind, flag)
	}
	return err
}

// HoldsSettingsOrTools recognises a bundle, a manifest, a config and a host's list of servers.
func HoldsSettingsOrTools(path string) bool {
	if !isRegular(path) {
		return false
	}
	servers, _ := new(manifest.Reader).Read(path)
	listed, _ := clients.Read(path)
	return len(servers)+len(listed) > 0 || IsBundle(path) || filepath.Base(path) == config.FileName
}

// Inputs lists the files behind a catalog: its own, its config, and all that the config names, chosen or not.
func (p *Project) Inputs(c *catalog.Catalog) []string {
	return append(inputsOf(c, p.Config), p.baselinePath(LintOptions{}))
}

func inputsOf(c *catalog.Catalog, settings *config.Config) []string {
	inputs := map[string]bool{}
	if settings.File != nil {
		inputs[settings.File.Name] = true
	}
	for _, path := range settings.Extended {
		inputs[path] = true
	}
	for _, named := range []string{settings.Baseline, settings.Queries} {
		if named != "" {
			inputs[settings.Resolve(named)] = true
		}
	}
	for name := range settings.Servers {
		inputs[settings.Manifest(name)] = true
	}
	for _, server := range c.Servers {
		if server.OpenAPI {
			for _, part := range server.File.Parts() {
				inputs[part.Name] = true
			}
		}
	}
	for _, tool := range c.Tools {
		inputs[tool.File.Name] = true
	}
	return slices.Collect(maps.Keys(inputs))
}

func (p *Project) writeFile(ctx context.Context, path string, data []byte) error {
	return p.Interruptibly(ctx, func(context.Context) error { return atomicfile.Write(path, data) })
}
