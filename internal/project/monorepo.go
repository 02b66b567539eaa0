package project

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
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
		if !isConfig(name) {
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

func isConfig(path string) bool {
	return slices.Contains(config.FileNames(), filepath.Base(path))
}

// ReviewDeleted reviews the projects that a folder had at a revision and has no longer, and returns them by directory.
// kept holds the directories of today's projects. Since a deleted project has no config, p's accepts its changes.
func (p *Project) ReviewDeleted(
	folder string, kept []string, ref string, options DiffOptions,
) (map[string]*Review, error) {
	repository := realpath.Repository(folder)
	if repository == "" {
		return nil, nil
	}
	if repository != realpath.Repository(p.Dir) {
		// The revision is that of the folder's repository.
		p = p.under(p.Config)
		p.Dir = folder
	}
	configs, err := p.deletedConfigs(folder, kept, ref)
	if err != nil {
		return nil, err
	}
	reviews := map[string]*Review{}
	for _, path := range configs {
		deleted := p.under(p.Config)
		deleted.ConfigPath = path
		old, err := deleted.readBase(ref, func(b *baseReader) ([]*catalog.Server, error) {
			return b.readNamed(b.settings.ServerNames())
		})
		if err != nil {
			return nil, err
		}
		nothing := catalog.New()
		changes, err := p.diffWithBase(old, nothing, p.finderFor(nothing, LintOptions{}), options)
		if err != nil {
			return nil, err
		}
		reviews[filepath.Dir(path)] = &Review{
			Base: ref, All: &lint.Result{}, New: &lint.Result{}, FailOn: p.FailOn(""), Diff: changes,
			Suppressions: []lint.Suppression{},
		}
	}
	return reviews, nil
}

// deletedConfigs returns where the configs were of a revision's projects that have been neither kept nor moved.
func (p *Project) deletedConfigs(folder string, kept []string, ref string) ([]string, error) {
	revision, err := p.openRevision(ref)
	if err != nil {
		return nil, err
	}
	defer revision.Close()
	copies, err := revision.Copy(isConfig, folder)
	if err != nil || copies[0] == "" {
		return nil, err
	}
	copiedFolder := copies[0]
	former, err := ProjectsIn(copiedFolder)
	if err != nil {
		return nil, err
	}
	var today []string
	for _, dir := range kept {
		today = append(today, config.Find(dir))
	}
	survivors, err := revision.Copy(isConfig, today...)
	if err != nil {
		return nil, err
	}
	reader := &baseReader{Revision: revision}
	var deleted []string
	for _, dir := range former {
		copied := config.Find(dir)
		relative, _ := filepath.Rel(copiedFolder, copied)
		path := filepath.Join(folder, relative)
		if slices.Contains(survivors, copied) || slices.Contains(kept, filepath.Dir(path)) {
			continue
		}
		settings, err := config.Loader{Root: revision.CopyRoot(), Fetch: reader.fetch}.Load(copied)
		if err != nil {
			return nil, revision.Explain(err)
		}
		if len(settings.Servers) > 0 {
			deleted = append(deleted, path)
		}
	}
	return deleted, nil
}
