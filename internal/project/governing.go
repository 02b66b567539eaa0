package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project/config"
)

// governedBy returns the config for the files or directories at paths. That is the one named with --config, or else the
// only one that is in force or above any of them, so that no way of naming a file sheds its scopes.
func (p *Project) governedBy(inForce *config.Config, paths []string) (*config.Config, error) {
	if p.ConfigPath != "" {
		return inForce, nil
	}
	// What a config lists as its own is its own, wherever it lies.
	owners := inForce.Owners()
	isOwned := func(path string) bool { return owners.Of(path) != "" }
	for _, dir := range directoriesOf(slices.DeleteFunc(slices.Clone(paths), isOwned)) {
		found := config.Find(dir)
		switch {
		case found == "", inForce.File != nil && isSameFile(found, inForce.File.Name):
		case inForce.File != nil:
			return nil, fmt.Errorf(
				"two configs apply: %s, and %s for the files in %s\nChoose one with --config, or run in each "+
					"one's directory",
				inForce.File.Name,
				found,
				dir,
			)
		default:
			var err error
			inForce, err = config.Load(found)
			if err != nil {
				return nil, err
			}
		}
	}
	return inForce, nil
}

// directoriesOf returns each directory once. A link belongs both where it stands and where it leads.
func directoriesOf(paths []string) (directories []string) {
	seen := map[string]bool{}
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == "-" || err != nil || !info.IsDir() && !info.Mode().IsRegular() {
			continue
		}
		for _, spelling := range []string{path, realpath.Of(path)} {
			if !info.IsDir() {
				spelling = filepath.Dir(spelling)
			}
			if !seen[spelling] {
				directories, seen[spelling] = append(directories, spelling), true
			}
		}
	}
	return directories
}

// adopt puts the config of the files at paths in force, and reports whether that is a change.
func (c *chooser) adopt(paths []string) (changed bool, err error) {
	found, err := c.governedBy(c.Config, paths)
	if err != nil || found == c.Config {
		return false, err
	}
	c.Notef("Using %s.", found.File.Name)
	c.use(found)
	return true, nil
}

func filesOf(servers []*catalog.Server) (paths []string) {
	for _, server := range servers {
		for _, tool := range server.Tools {
			if len(paths) == 0 || paths[len(paths)-1] != tool.File.Name {
				paths = append(paths, tool.File.Name)
			}
		}
	}
	return paths
}
