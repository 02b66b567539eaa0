package diff

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Change is one difference between two catalogs.
type Change struct {
	Kind  string `json:"kind"`
	Level Level  `json:"level"`
	// Server and Tool are the old names of a renamed tool. Tool is empty for a server, and both for a route or role.
	Server string `json:"server"`
	Tool   string `json:"tool"`
	// Path names the property, field, scope, tenant, route, role, prompt or resource that changed.
	Path    string `json:"path"`
	Message string `json:"message"`
	// Old and New are the texts before and after a rewording, and the IDs before and after a renaming.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
	// Accepted is the config's reason for letting the change pass.
	Accepted string `json:"accepted,omitempty"`
	// At is where the tool now stands or, if it is gone, its server's list. It is zero if that is in no file.
	At document.Position `json:"-"`

	renamedTo string
	// loneTitle marks a title in a schema that only one side has.
	loneTitle bool
}

func newChange(kind, path, format string, args ...any) *Change {
	return &Change{Kind: kind, Level: kinds()[kind].level, Path: path, Message: fmt.Sprintf(format, args...)}
}

// ID returns server/tool.
func (c *Change) ID() string { return c.Server + "/" + c.Tool }

// CurrentID returns the ID that the tool has now.
func (c *Change) CurrentID() string { return cmp.Or(c.renamedTo, c.ID()) }

// IsRewording reports whether only a text that people or models read has changed.
func (c *Change) IsRewording() bool { return kinds()[c.Kind].wording && c.Kind != "version-changed" }

func (c *Change) quoting(old, now string) *Change {
	c.Old, c.New = old, now
	return c
}

// compareChanges keeps a tool's changes together, the worst first.
func compareChanges(a, b *Change) int {
	return cmp.Or(strings.Compare(a.Server, b.Server), strings.Compare(a.Tool, b.Tool), b.Level.rank()-a.Level.rank(),
		strings.Compare(a.Path, b.Path), strings.Compare(a.Kind, b.Kind), strings.Compare(a.Message, b.Message))
}

// sameWords holds for text that has only been wrapped or indented differently.
func sameWords(a, b string) bool {
	return a == b || term.Unwrap(a) == term.Unwrap(b)
}

func rewording(what, old, now string) string {
	switch {
	case old == "":
		return "has a new " + what
	case now == "":
		return "lost its " + what
	}
	return "has a different " + what
}
