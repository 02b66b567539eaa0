package project

import (
	"os"
	"slices"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/project/origins"
)

// addedSuppressions returns the comments and the entries under ignore that a base lacks. It marks the other comments as
// known.
func (p *Project) addedSuppressions(old *Base, comments []lint.Suppression) ([]lint.Suppression, error) {
	var paths []string
	for _, comment := range comments {
		paths = append(paths, comment.File)
	}
	paths = slices.Compact(paths)
	texts, err := p.textsAt(old.Ref, paths)
	if err != nil {
		return nil, err
	}
	type wording struct{ file, rule, reason string }
	inBase := map[wording]int{}
	for i, text := range texts {
		for _, comment := range origins.SuppressionsIn(text) {
			inBase[wording{paths[i], comment.Rule, comment.Reason}]++
		}
	}
	added := []lint.Suppression{}
	for i, comment := range comments {
		key := wording{comment.File, comment.Rule, comment.Reason}
		inBase[key]--
		if inBase[key] >= 0 {
			comments[i].IsKnown = true
		} else {
			added = append(added, comment)
		}
	}
	for _, entry := range p.Config.Ignore {
		isSame := func(other lint.Ignore) bool { return other.Rule == entry.Rule && other.Tool == entry.Tool }
		if !slices.ContainsFunc(old.settings.Ignore, isSame) {
			tools := []string{entry.Tool}
			added = append(added, lint.Suppression{
				Rule: entry.Rule, Tools: tools, Reason: entry.Reason, Position: entry.At,
			})
		}
	}
	return added, nil
}

// textsAt returns the text of each file in a revision, or "" for one that it lacks.
func (p *Project) textsAt(ref string, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	revision, err := p.openRevision(ref)
	if err != nil {
		return nil, err
	}
	defer revision.Close()
	texts := make([]string, len(paths))
	for i, path := range paths {
		if !revision.Holds(path) {
			continue
		}
		copies, err := revision.Copy(func(string) bool { return true }, path)
		if err != nil {
			return nil, revision.Explain(err)
		}
		if copies[0] == "" {
			continue
		}
		data, err := os.ReadFile(copies[0])
		if err != nil {
			return nil, revision.Explain(err)
		}
		texts[i] = string(data)
	}
	return texts, nil
}
