package project

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/model/notes"
)

// NotesDir returns the folder of the notes that a language model has written, which need not exist.
func (p *Project) NotesDir() string {
	switch {
	case p.NotesPath != "":
		return p.Path(p.NotesPath)
	case p.Config.File != nil:
		return p.Config.Resolve(cmp.Or(p.Config.Notes, notes.DefaultDir))
	}
	return p.Path(notes.DefaultDir)
}

func (p *Project) usesNotes() bool {
	return p.NotesPath != "" || p.Config.Notes != "" || isDirectory(p.NotesDir())
}

// AttachNotes gives a catalog's tools their notes, if the project keeps any and that has not been done.
func (p *Project) AttachNotes(c *catalog.Catalog) error {
	if c.UsesNotes || !p.usesNotes() {
		return nil
	}
	if p.NotesPath != "" && !isDirectory(p.NotesDir()) {
		return fmt.Errorf("there is no folder of notes at %s; toolcrib enrich writes one", p.NotesPath)
	}
	set, err := notes.Open(p.NotesDir(), c)
	if err != nil {
		return err
	}
	set.Attach()
	return nil
}

// lendNotes makes the base answer for the defects in today's notes that it had too.
func (p *Project) lendNotes(old *Base, now *catalog.Catalog) error {
	if !p.usesNotes() {
		return nil
	}
	set, err := notes.Open(p.NotesDir(), now)
	if err != nil {
		return err
	}
	set.Lend(old.Catalog)
	return nil
}

// attachNotes gives the base the notes that it had in a folder. Notes that cannot be read are left out: the change
// under review may be the one that repairs them.
func (b *baseReader) attachNotes(old *catalog.Catalog, dir string) {
	if !b.Holds(realpath.Of(dir)) {
		return
	}
	copies, err := b.Copy(manifest.MayHoldTools, dir)
	if err != nil || copies[0] == "" {
		return
	}
	if set, err := notes.Open(copies[0], old); err == nil {
		set.Attach()
	}
}

// isInNotesDir reports whether a file that a walk came upon is one of the project's notes.
func (p *Project) isInNotesDir(path string) bool {
	return isSameFile(filepath.Dir(path), p.NotesDir())
}
