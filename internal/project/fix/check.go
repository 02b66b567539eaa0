package fix

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// Check leaves edits on just those fixes of some findings that Run can make. Like Run, it searches for the source of
// every snapshot and verifies each edit, but it does not lint again.
func Check(c *catalog.Catalog, findings []*lint.Finding, options Options) {
	f := newFixer(options)
	var waiting []*lint.Fix
	for _, finding := range findings {
		waiting = append(waiting, finding.Fixes...)
	}
	hasEdits := func(fix *lint.Fix) bool { return len(fix.Edits) > 0 }
	f.finder.Offer(slices.DeleteFunc(slices.Clone(waiting), hasEdits))

	// Fixes that touch one place cannot be verified together, so each batch starts from the unchanged files.
	verified := map[*lint.Fix]bool{}
	for range maxRounds {
		batch := &lint.Batch{}
		for _, fix := range waiting {
			if hasEdits(fix) && !verified[fix] {
				batch.Add(fix)
			}
		}
		if len(batch.Fixes) == 0 {
			return
		}
		_, wrong := f.verify(c, batch, editedTexts(batch))
		for _, fix := range wrong {
			fix.Edits = nil
		}
		for _, fix := range batch.Fixes {
			verified[fix] = len(wrong) == 0
		}
	}
}
