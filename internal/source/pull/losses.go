package pull

import (
	"fmt"
	"iter"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// fewestForLoss keeps the renaming of a small server's tool or two from needing --force.
const fewestForLoss = 3

// loss says what replacing the snapshot would throw away, if that looks like a mistake. old may be nil.
func (o *Outcome) loss(old, listed *catalog.Server) error {
	if old == nil {
		return nil
	}
	const remedy = "pass --force if that is right"
	gone := len(o.Removed)
	switch {
	case len(listed.Tools) == 0 && gone > 0:
		return fmt.Errorf("it lists no tools, and %s has %d; %s", o.Manifest, len(old.Tools), remedy)
	case 2*gone > len(old.Tools) && (gone >= fewestForLoss || o.Renamed):
		return fmt.Errorf("it no longer lists %d of the %d tools in %s; %s", gone, len(old.Tools), o.Manifest, remedy)
	}
	for before, after := range sameTools(old, listed) {
		for _, stated := range before.Definition.Get("_meta", "toolcrib").Members() {
			if after.Definition.Get("_meta", "toolcrib", stated.Key) == nil {
				return before.File.KeyErrorf(stated,
					"the server does not send the %s of %s; move that to the config, and then pass --force",
					stated.Key, before.Name)
			}
		}
	}
	return nil
}

// refuseLoosening keeps the restrictions under a snapshot's _meta.toolcrib, whoever put them there, unless the config
// has them too.
func refuseLoosening(old, listed *catalog.Server) error {
	for before, after := range sameTools(old, listed) {
		if before.Governance.Invalid != nil && after.Governance.Invalid == nil &&
			after.Definition.Get("_meta", "toolcrib") == nil {
			return fmt.Errorf(
				"%w (in the _meta of %s, which the server does not send, and which may be meant to restrict it)",
				before.Governance.Invalid, before.Name)
		}
		lost := after.Governance.Lost(&before.Governance)
		if len(lost) > 0 {
			return before.File.Errorf(before.At("_meta", "toolcrib"),
				"%s would lose its %s, which the server does not send\n"+
					"To keep that, put it under tools in the config; to drop it, delete it from the snapshot",
				before.Name,
				strings.Join(lost, " and "))
		}
	}
	return nil
}

// sameTools yields each tool that the server still lists, as it was and as it is.
func sameTools(old, listed *catalog.Server) iter.Seq2[*catalog.Tool, *catalog.Tool] {
	now := map[string]*catalog.Tool{}
	for _, tool := range listed.Tools {
		now[tool.Name] = tool
	}
	return func(yield func(before, after *catalog.Tool) bool) {
		for _, tool := range old.Tools {
			if now[tool.Name] != nil && !yield(tool, now[tool.Name]) {
				return
			}
		}
	}
}
