package project

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/project/config"
)

// notProjects holds the names of folders whose configs belong to other people, or to tests.
var notProjects = []string{"node_modules", "site-packages", "vendor", "testdata", "fixtures"}

// ProjectsIn returns each directory at or under dir whose config lists servers. A config that cannot be read counts,
// so that checking it says what is wrong.
func ProjectsIn(dir string) ([]string, error) {
	var projects []string
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := entry.Name()
		if entry.IsDir() {
			isSkipped := strings.HasPrefix(name, ".") || slices.Contains(notProjects, name) ||
				realpath.Exists(filepath.Join(path, ".git"))
			if isSkipped && path != dir {
				return filepath.SkipDir
			}
			return nil
		}
		if name != config.FileName && name != "toolcrib.yml" {
			return nil
		}
		settings, err := config.Load(path)
		if err != nil || len(settings.Servers) > 0 {
			projects = append(projects, filepath.Dir(path))
		}
		return nil
	})
	slices.Sort(projects)
	return slices.Compact(projects), err
}
