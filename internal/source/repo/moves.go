package repo

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// A Move gives a path from the repository's root as the revision has it, and as it is now.
type Move struct{ From, To string }

// formerName returns where the revision has a file or directory that has since been moved, or "".
func (r *Revision) formerName(name string) (string, error) {
	if r.renamed == nil {
		// Comparing with the index, unlike with the working tree, runs no filter.
		listing, err := r.git(
			"diff-index",
			"--cached",
			"--find-renames",
			"--diff-filter=ADR",
			"--name-status",
			"-z",
			r.commit,
			"--",
		)
		if err != nil {
			return "", err
		}
		r.renamed = readRenames(strings.Split(string(listing), "\x00"))
	}
	if former, found := r.renamed[name]; found {
		return former, nil
	}
	// A directory was moved if all the files that moved into it came from one other.
	formers := map[string]bool{}
	for now, before := range r.renamed {
		if rest, inside := strings.CutPrefix(now, name+"/"); inside {
			if directory, sameRest := strings.CutSuffix(before, "/"+rest); sameRest {
				formers[directory] = true
			}
		}
	}
	if len(formers) != 1 {
		return "", nil
	}
	return slices.Collect(maps.Keys(formers))[0], nil
}

// readRenames reads git's --name-status. A file that was also rewritten is known by its base name, if no other shares
// that.
func readRenames(fields []string) map[string]string {
	renamed := map[string]string{}
	byBase := map[string]map[string][]string{"A": {}, "D": {}}
	for len(fields) >= 3 {
		status, name := fields[0], fields[1]
		if files, single := byBase[status]; single {
			files[path.Base(name)], fields = append(files[path.Base(name)], name), fields[2:]
		} else {
			renamed[fields[2]], fields = name, fields[3:]
		}
	}
	for base, added := range byBase["A"] {
		deleted := byBase["D"][base]
		if len(added) == 1 && len(deleted) == 1 {
			renamed[added[0]] = deleted[0]
		}
	}
	return renamed
}
