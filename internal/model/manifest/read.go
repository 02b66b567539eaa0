// Package manifest reads files, in every shape in which people store tools, into servers.
package manifest

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/openapi"
)

// Reader reads servers from files, directories and standard input.
type Reader struct {
	// Stdin is read for the path "-".
	Stdin io.Reader
	// Configured returns the name that the config gives to the server in a file, or "". It may be nil.
	Configured func(path string) string
	// Operations returns the config's choice among a server's operations, or nil. It may be nil.
	Operations func(server string) *openapi.Selection
	// Name, unless empty, is what the caller will call a server that the config does not name.
	Name string
	// Root is how far references to other files may reach outside a repository. By default it is the referring file's
	// directory.
	Root string
	// Fetch is called before a file that is referred to is read, to put it there. It may be nil.
	Fetch func(path string) error
	// Edited holds texts, by real path, to read in place of those files.
	Edited map[string]string
	// DropTreesOver, unless zero, is the most bytes of files whose trees are all kept. The servers of more than that
	// are outlines, which only work that goes through catalog.InTurn can use.
	DropTreesOver int64
	// Skipped holds the files in directories that Read passed over because they are not catalogs.
	Skipped []string
}

// An input is one file on its way to becoming a server or a part of one.
type input struct {
	path string
	// walked says that the file was found in a directory, not named.
	walked bool
	// configured is the name of the configured server that the file belongs to, if any.
	configured string
	server     *catalog.Server
	lone       bool
	err        error
}

// Read returns the servers at paths, in order and with distinct names. Its error names every file that is broken,
// and the servers are then only the rest.
func (r *Reader) Read(paths ...string) ([]*catalog.Server, error) {
	inputs, err := r.listInputs(paths)
	if err != nil {
		return nil, err
	}
	dropsTrees := r.DropTreesOver > 0 && sizeOf(inputs) > r.DropTreesOver
	parallel.For(len(inputs), func(i int) {
		r.read(inputs[i])
		if dropsTrees {
			dropTree(inputs[i])
		}
	})
	var failures []error
	parts := partsOf(inputs)
	inputs = slices.DeleteFunc(inputs, func(in *input) bool {
		if in.walked && len(parts) > 0 && parts[realpath.Of(in.path)] {
			return true
		}
		if in.walked && errors.Is(in.err, ErrNotCatalog) {
			r.Skipped = append(r.Skipped, in.path)
		} else if in.err != nil {
			failures = append(failures, in.err)
		}
		return in.err != nil
	})
	return nameServers(inputs), errors.Join(failures...)
}

func (r *Reader) read(in *input) {
	var text string
	name := in.path
	if in.path == "-" {
		name = "<stdin>"
		text, in.err = document.ReadTextFrom(name, r.Stdin)
	} else {
		text, in.err = r.readText(in.path)
	}
	if in.err != nil {
		return
	}
	file, err := document.ParseText(name, text)
	switch {
	case err != nil && in.walked && !document.IsJSON(name, text) && !mentionsTools(text):
		// Templates and test snapshots share YAML's extensions without being YAML.
		in.err = ErrNotCatalog
	case err != nil:
		in.err = err
	case len(file.Roots) == 0 && (!in.walked || document.IsJSON(name, text)):
		in.err = fmt.Errorf("%s: the file is empty", name)
	case openapi.Describes(file):
		in.server, in.err = openapi.Read(file, openapi.Options{Operations: r.operations(in), Open: r.opener(in.path)})
	case in.configured != "" && !in.walked && r.operations(in) != nil:
		in.err = fmt.Errorf("%s is no OpenAPI description, so the config cannot choose among its operations", name)
	default:
		in.server, in.lone, in.err = extract(file)
		if in.err == nil && in.walked && !isSurelyCatalog(in.server) {
			in.err = ErrNotCatalog
		}
	}
}

func (r *Reader) readText(path string) (string, error) {
	if len(r.Edited) > 0 {
		if text, edited := r.Edited[realpath.Of(path)]; edited {
			return text, nil
		}
	}
	return document.ReadText(path)
}

func mentionsTools(text string) bool {
	return slices.ContainsFunc([]string{"tools:", "inputSchema", "openapi:", "swagger:"}, func(sign string) bool {
		return strings.Contains(text, sign)
	})
}

// isSurelyCatalog tells tools from the compilers, linters and agents' tool names that other files list in the same way.
func isSurelyCatalog(s *catalog.Server) bool {
	holder := s.List.Parent()
	if s.NoSchemas || s.NextCursor != nil || holder.Get(AsSentKey) != nil || holder.Parent().Get("jsonrpc") != nil {
		return true
	}
	if len(s.Tools) == 0 {
		return len(holder.Members()) == 1
	}
	return slices.ContainsFunc(s.Tools, func(t *catalog.Tool) bool {
		switch {
		case t.InputSchema != nil:
			return true
		case holder == nil, t.Definition.Get("version") != nil:
			return false
		}
		return t.Description != "" || t.Annotations != nil || len(holder.Members()) == 1
	})
}
