package repo

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
)

// Revision copies files of one commit to a scratch directory. It reads Git's objects directly, so no filter or hook
// runs.
type Revision struct {
	// Name is the revision as the user gave it.
	Name string
	// commit is empty in a repository that has none yet.
	commit string
	// copyRoot has root's name, since a server may be named after its directory.
	root, scratch, copyRoot string
	// renamed gives the revision's name of each file that has moved since. It is nil until it is needed.
	renamed map[string]string
	// Moves holds the files and directories that Copy found under another name.
	Moves []Move
}

// Open finds a revision of the repository that holds directory. As in git diff, A...B is where B, by default HEAD, left
// A.
func Open(directory, name string) (*Revision, error) {
	r := &Revision{Name: name, root: realpath.Repository(directory)}
	if r.root == "" {
		return nil, fmt.Errorf("--base needs a Git repository, and %s is in none", realpath.Of(directory))
	}
	shallow, err := r.git("rev-parse", "--is-shallow-repository")
	if err != nil {
		return nil, err
	}
	find := []string{"rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}"}
	if trunk, branch, isFork := strings.Cut(name, "..."); isFork {
		find = []string{"merge-base", "--end-of-options", trunk, cmp.Or(branch, "HEAD")}
	}
	commit, err := r.git(find...)
	r.commit = string(bytes.TrimSpace(commit))
	switch {
	case err == nil && !strings.HasPrefix(r.commit, "^"), name == "HEAD":
	case bytes.HasPrefix(shallow, []byte("true")):
		return nil, fmt.Errorf(
			"the revision %q is not in this shallow clone; fetch it (git fetch --depth=1 origin BRANCH, then "+
				"--base FETCH_HEAD), "+
				"or clone the whole history (fetch-depth: 0 in actions/checkout)",
			name,
		)
	default:
		return nil, fmt.Errorf("%q is no commit, branch or tag of this repository", name)
	}
	r.scratch, err = os.MkdirTemp("", "toolcrib-base-")
	if err != nil {
		return nil, err
	}
	r.copyRoot = filepath.Join(realpath.Of(r.scratch), filepath.Base(r.root))
	return r, nil
}

// CopyRoot is the directory that stands for the repository's root among the copies.
func (r *Revision) CopyRoot() string { return r.copyRoot }

// Close removes the copies.
func (r *Revision) Close() error { return os.RemoveAll(r.scratch) }

// Explain rewrites an error about a copy so that it names the file as REVISION:PATH.
func (r *Revision) Explain(err error) error {
	if err == nil {
		return nil
	}
	copies := r.copyRoot + string(filepath.Separator)
	if !strings.Contains(err.Error(), copies) {
		return err
	}
	return fmt.Errorf(
		"%s\nthe fault is in the base: to check the change that fixes it, compare with an earlier revision "+
			"or with none",
		strings.ReplaceAll(err.Error(), copies, r.Name+":"),
	)
}

// Holds reports whether a path is in the repository itself, and neither outside it nor in a submodule.
func (r *Revision) Holds(file string) bool {
	_, err := r.relative(file)
	return err == nil
}

// Original returns the path in the working tree that a copy stands for.
func (r *Revision) Original(copied string) string {
	relative, _ := filepath.Rel(r.copyRoot, copied)
	for _, move := range r.Moves {
		rest, err := filepath.Rel(move.From, relative)
		if err == nil && filepath.IsLocal(rest) {
			return filepath.Join(r.root, move.To, rest)
		}
	}
	return filepath.Join(r.root, relative)
}

// relative takes a path in the working tree or among the copies.
func (r *Revision) relative(file string) (string, error) {
	absolute := file
	if !filepath.IsAbs(file) {
		absolute = filepath.Join(realpath.Of("."), file)
	}
	for _, try := range [][2]string{{r.copyRoot, absolute}, {r.root, absolute}, {r.root, realpath.Of(file)}} {
		relative, err := filepath.Rel(try[0], try[1])
		if err == nil && filepath.IsLocal(relative) && realpath.Repository(filepath.Join(r.root, relative)) == r.root {
			return filepath.ToSlash(relative), nil
		}
	}
	return "", fmt.Errorf(
		"%s is outside this repository or in a submodule, so %s does not hold it; compare two copies "+
			"instead: toolcrib diff OLD NEW",
		file,
		r.Name,
	)
}

// Copy copies files, and the files that wanted picks from directories. It returns each one's copy, or "" if the
// revision lacks it. What has been moved is copied from, and to, its former place.
func (r *Revision) Copy(wanted func(name string) bool, files ...string) ([]string, error) {
	names := make([]string, len(files))
	for i, file := range files {
		var err error
		names[i], err = r.relative(file)
		if err != nil {
			return nil, err
		}
	}
	copies := make([]string, len(files))
	if r.commit == "" {
		return copies, nil
	}
	if err := r.copyNamed(wanted, names, copies); err != nil {
		return nil, err
	}
	for i, name := range names {
		if copies[i] != "" {
			continue
		}
		former, err := r.formerName(name)
		if err == nil && former != "" {
			r.Moves = append(r.Moves, Move{From: former, To: name})
			err = r.copyNamed(wanted, []string{former}, copies[i:])
		}
		if err != nil {
			return nil, err
		}
	}
	return copies, nil
}

// copyNamed fills in copies for the names that the revision has.
func (r *Revision) copyNamed(wanted func(name string) bool, names, copies []string) error {
	var inside []string
	err := r.read(names, func(i int, object object) error {
		copies[i] = filepath.Join(r.copyRoot, names[i])
		if !object.isDirectory {
			return r.write(names[i], object.content)
		}
		listing, err := r.git("ls-tree", "-r", "-z", "--name-only", object.id)
		for name := range strings.SplitSeq(string(listing), "\x00") {
			if wanted(name) && filepath.IsLocal(name) {
				inside = append(inside, path.Join(names[i], name))
			}
		}
		return errors.Join(err, os.MkdirAll(copies[i], 0o700))
	})
	if err != nil {
		return err
	}
	return r.read(inside, func(i int, object object) error {
		if object.isDirectory {
			return nil
		}
		return r.write(inside[i], object.content)
	})
}

func (r *Revision) write(name string, content []byte) error {
	copied := filepath.Join(r.copyRoot, name)
	if err := os.MkdirAll(filepath.Dir(copied), 0o700); err != nil {
		return err
	}
	return os.WriteFile(copied, content, 0o600)
}

func (r *Revision) command(stdin string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stdin = r.root, strings.NewReader(stdin)
	return cmd
}

func (r *Revision) git(args ...string) ([]byte, error) {
	output, err := r.command("", args...).Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(failed.Stderr))
	}
	return output, err
}
