package lint

import (
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A Fix says what should change in a tool. The rule that offers it does not know whether that is JSON, YAML or code.
type Fix struct {
	Tool    string `json:"tool"`
	Message string `json:"message"`
	// Safe says that the fix changes no call's validity and loosens no approval.
	Safe bool `json:"safe"`
	// Changes is nil once the tool's server has dropped its tree.
	Changes []document.Change `json:"-"`

	// The rest is set by whoever knows the tool's files. Edits is empty if no edit is certain.
	Edits []Edit `json:"edits"`
	// Paste holds the lines that a person can use where there are no edits.
	Paste string `json:"paste,omitempty"`
	// InSource says that the source code has the fix, and the server or its snapshot does not yet.
	InSource bool `json:"in_source,omitzero"`

	tool *catalog.Tool
}

// Edit puts Text in place of a range of a file.
type Edit struct {
	document.Range
	Text  string        `json:"text"`
	Bytes document.Edit `json:"-"`
}

// Subject returns the tool that the fix changes.
func (f *Fix) Subject() *catalog.Tool { return f.tool }

// SetEdits sets Edits.
func (f *Fix) SetEdits(edits []document.Edit) {
	f.Edits = make([]Edit, len(edits))
	for i, edit := range edits {
		f.Edits[i] = Edit{edit.File.Between(edit.Start, edit.End), edit.Text, edit}
	}
}

// SafeFix offers changes that alter no call's validity and loosen no approval. With no changes it offers nothing.
func (f *Finding) SafeFix(changes []document.Change, format string, args ...any) *Finding {
	return f.offer(true, changes, format, args)
}

// UnsafeFix offers changes that need a person's eye.
func (f *Finding) UnsafeFix(changes []document.Change, format string, args ...any) *Finding {
	return f.offer(false, changes, format, args)
}

func (f *Finding) offer(safe bool, changes []document.Change, format string, args []any) *Finding {
	if len(changes) > 0 {
		f.Fixes = []*Fix{
			{Tool: f.Tool, Message: fmt.Sprintf(format, args...), Safe: safe, Changes: changes, tool: f.tool},
		}
	}
	return f
}

// gatherFixes gives a finding that stands for others all their fixes.
func (f *Finding) gatherFixes() {
	if f.Folded != nil {
		f.Fixes = nil
	}
	for _, part := range f.Folded {
		f.Fixes = append(f.Fixes, part.Fixes...)
	}
}

// Fixable counts the findings that have a safe fix with edits, and the others that have an unsafe one.
func (r *Result) Fixable() (safe, unsafe int) {
	for _, f := range r.Findings {
		switch {
		case slices.ContainsFunc(f.Fixes, func(fix *Fix) bool { return len(fix.Edits) > 0 && fix.Safe }):
			safe++
		case slices.ContainsFunc(f.Fixes, func(fix *Fix) bool { return len(fix.Edits) > 0 }):
			unsafe++
		}
	}
	return safe, unsafe
}

// A Batch is fixes whose edits can all be made at once. The zero value is empty.
type Batch struct {
	Fixes []*Fix
	// Edits holds each edit once, though several fixes may need it.
	Edits []Edit

	made map[document.Edit]bool
	// claimed holds the offsets that the edits touch and, as negative numbers, their lists.
	claimed map[claim]bool
	// named holds the names that tools are given, and the keys that members are.
	named map[newName]bool
	// read holds the one reading of each file that the edits are to, since offsets in two could not be compared.
	read map[string]*document.File
}

// A newName is given in a server, or in an object of a tool.
type newName struct {
	server *catalog.Server
	object *document.Node
	name   string
}

func (f *Fix) newNames() (names []newName) {
	for _, change := range f.Changes {
		if change.Op == document.Rename {
			member, _ := f.tool.Definition.Reach(change.Path)
			names = append(names, newName{object: member.Parent(), name: change.Value.Text})
		} else if change.Path[0] == "name" {
			names = append(names, newName{server: f.tool.Server, name: change.Value.Text})
		}
	}
	return names
}

// ChangesOf returns the changes of some fixes to one tool, each once.
func ChangesOf(fixes []*Fix) (changes []document.Change) {
	seen := map[string]bool{}
	for _, fix := range fixes {
		for _, change := range fix.Changes {
			pointer := change.Pointer()
			if !seen[pointer] {
				changes, seen[pointer] = append(changes, change), true
			}
		}
	}
	return changes
}

type claim struct {
	file   *document.File
	offset int
}

func claimsOf(edit document.Edit) (claims []claim) {
	if edit.List > 0 {
		claims = append(claims, claim{edit.File, -edit.List})
	}
	for offset := edit.Start; offset <= edit.End; offset++ {
		claims = append(claims, claim{edit.File, offset})
	}
	return claims
}

// Add takes a fix unless it touches what another in the batch does, or gives a name that another gives.
func (b *Batch) Add(fix *Fix) bool {
	if b.made == nil {
		b.made = map[document.Edit]bool{}
		b.claimed = map[claim]bool{}
		b.named = map[newName]bool{}
		b.read = map[string]*document.File{}
	}
	fresh := slices.DeleteFunc(slices.Clone(fix.Edits), func(edit Edit) bool { return b.made[edit.Bytes] })
	if len(fresh) > 0 && slices.ContainsFunc(fix.newNames(), func(name newName) bool { return b.named[name] }) {
		return false
	}
	var claims []claim
	for _, edit := range fresh {
		other := b.read[edit.File]
		if other != nil && other != edit.Bytes.File {
			return false
		}
		claims = append(claims, claimsOf(edit.Bytes)...)
	}
	if slices.ContainsFunc(claims, func(c claim) bool { return b.claimed[c] }) {
		return false
	}
	for _, c := range claims {
		b.claimed[c] = true
	}
	for _, edit := range fresh {
		b.made[edit.Bytes] = true
		b.read[edit.File] = edit.Bytes.File
	}
	for _, name := range fix.newNames() {
		b.named[name] = true
	}
	b.Fixes = append(b.Fixes, fix)
	b.Edits = append(b.Edits, fresh...)
	return true
}
