package project

import (
	"fmt"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// ReadHistory reads a file that maps tool IDs to their calls and failures. An empty path gives none.
func ReadHistory(path string) (history map[string]index.Usage, err error) {
	if path == "" {
		return nil, nil
	}
	file, err := document.Read(path)
	if err != nil {
		return nil, err
	}
	root, err := file.Root()
	if err != nil {
		return nil, err
	}
	if err := file.Decode(root, &history); err != nil {
		return nil, err
	}
	for _, id := range slices.Sorted(maps.Keys(history)) {
		usage := history[id]
		if usage.Failures > usage.Calls {
			return nil, fmt.Errorf("%v: %s has more failures than calls", file.Position(root.Get(id)), id)
		}
	}
	return history, nil
}
