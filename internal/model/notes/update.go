package notes

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// ModelField returns what an entry or finding that a model has just written gives as its model: nothing, if that is
// the model of the whole file.
func (f *File) ModelField(model string) string {
	f.Model = cmp.Or(f.Model, model)
	if model == f.Model {
		return ""
	}
	return model
}

// Add records a finding, unless the file has it already. That one stays, as a person may have corrected it.
func (f *File) Add(finding Finding) {
	isSame := func(other Finding) bool { return other.Rule == finding.Rule && other.key() == finding.key() }
	if !slices.ContainsFunc(f.Findings, isSame) {
		f.Findings = append(f.Findings, finding)
	}
}

// key is the same for two groups of the same tools and texts, in any order.
func (g Group) key() string {
	return strings.Join(slices.Sorted(slices.Values(slices.Concat(g.Tools, g.Hashes))), "\x00")
}

func (f *File) sort() {
	slices.SortStableFunc(f.Findings, func(a, b Finding) int {
		return cmp.Or(slices.Compare(a.Tools, b.Tools), strings.Compare(a.Rule, b.Rule))
	})
	slices.SortStableFunc(f.Compared, func(a, b Group) int { return slices.Compare(a.Tools, b.Tools) })
}

// HasShrunk reports whether most of the tools in a server's notes seem to have gone, as they do when a server is
// started without its credentials.
func (s *Set) HasShrunk(server *catalog.Server) bool {
	return 2*len(server.Tools) < len(s.Files[server.Name].Tools)
}

// Prune removes from a server's notes what is about tools that have gone or changed. It leaves the notes of a server
// that HasShrunk as they are.
func (s *Set) Prune(server *catalog.Server) {
	if s.HasShrunk(server) {
		return
	}
	file := s.Files[server.Name]
	maps.DeleteFunc(file.Tools, func(name string, _ *Entry) bool {
		tool := s.byID[server.Name+"/"+name]
		return tool == nil || s.Entry(tool) == nil
	})
	file.Compared = slices.DeleteFunc(file.Compared, func(pair Group) bool {
		return len(s.current(server, pair).Tools) < len(pair.Tools)
	})
	for i := range file.Findings {
		file.Findings[i].Group = s.current(server, file.Findings[i].Group)
	}
	file.Findings = slices.DeleteFunc(file.Findings, func(finding Finding) bool {
		return len(finding.Tools) == 0 || finding.Rule == ConfusableTools && len(finding.Tools) < 2
	})
	file.settleModel()
}

// current returns what is left of a group. A tool of a server that is not in the catalog stays, since nothing is known
// of it.
func (s *Set) current(server *catalog.Server, group Group) Group {
	var left Group
	for i, name := range group.Tools {
		hash := ""
		if i < len(group.Hashes) {
			hash = group.Hashes[i]
		}
		other, _, isID := strings.Cut(name, "/")
		tool := s.lookUp(server.Name, name)
		switch {
		case tool != nil && (hash == "" || hash == s.Hash(tool)):
			hash = s.Hash(tool)
		case tool == nil && isID && s.Files[other] == nil:
		default:
			continue
		}
		left.Tools = append(left.Tools, name)
		left.Hashes = append(left.Hashes, hash)
	}
	if slices.Contains(left.Hashes, "") {
		left.Hashes = nil
	}
	return left
}

// settleModel names the model once, at the top of the file, when one model has written all of it.
func (f *File) settleModel() {
	var fields []*string
	for _, entry := range f.Tools {
		fields = append(fields, &entry.Model)
	}
	for i := range f.Findings {
		fields = append(fields, &f.Findings[i].Model)
	}
	differs := func(field *string) bool { return *field != *fields[0] }
	if len(fields) == 0 || *fields[0] == "" || slices.ContainsFunc(fields, differs) {
		return
	}
	f.Model = *fields[0]
	for _, field := range fields {
		*field = ""
	}
}
