package manifest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/openapi"
)

// operations goes by the name that the server will have, since a copy under a configured name is governed as that
// server.
func (r *Reader) operations(in *input) *openapi.Selection {
	if r.Operations == nil {
		return nil
	}
	own, _ := claimFor(in)
	return r.Operations(cmp.Or(in.configured, r.Name, own.steps[0]))
}

// opener returns what reads the files that the description at path refers to. A stranger's description must not get
// other files quoted in a log, so those are JSON or YAML, in its repository, and not hidden.
func (r *Reader) opener(path string) func(string) (*document.File, error) {
	if path == "-" {
		return nil
	}
	dir := realpath.Of(filepath.Dir(path))
	root := realpath.Repository(dir)
	if _, inside := realpath.Within(r.Root, dir); root == "" && r.Root != "" && inside {
		root = r.Root
	}
	return func(other string) (*document.File, error) {
		_, inside := realpath.Within(cmp.Or(root, dir), other)
		fromHere, _ := realpath.Within(dir, other)
		isHidden := func(step string) bool { return strings.HasPrefix(step, ".") && step != ".." }
		switch {
		case !inside:
			return nil, fmt.Errorf("%s is outside the repository", other)
		case !MayHoldTools(fromHere) || slices.ContainsFunc(strings.Split(filepath.ToSlash(fromHere), "/"), isHidden):
			return nil, fmt.Errorf("%s is hidden, or is not named as JSON or YAML", other)
		case r.Fetch != nil:
			if err := r.Fetch(other); err != nil {
				return nil, err
			}
		}
		if info, err := os.Stat(other); err == nil && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a file", other)
		}
		text, err := r.readText(other)
		if err != nil {
			return nil, err
		}
		return document.ParseText(other, text)
	}
}

// partsOf returns the real paths of the files that the inputs refer to, which are no catalogs of their own.
func partsOf(inputs []*input) map[string]bool {
	parts := map[string]bool{}
	for _, in := range inputs {
		if in.server != nil && in.server.OpenAPI {
			for _, part := range in.server.File.Parts() {
				parts[realpath.Of(part.Name)] = !openapi.Describes(part)
			}
		}
	}
	return parts
}
