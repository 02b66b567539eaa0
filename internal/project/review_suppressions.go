package project

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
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
	markKnown(comments, paths, texts, old.Catalog)
	added := []lint.Suppression{}
	for _, comment := range comments {
		if !comment.IsKnown {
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

// markKnown marks the comments that are in the base's texts of their files. Comments are often worded alike, so each of
// the base's goes first to one that is beside the same code, and never to one beside a tool that the base lacks.
func markKnown(comments []lint.Suppression, paths, texts []string, old *catalog.Catalog) {
	type wording struct{ file, rule, reason string }
	unclaimed := map[wording][]string{}
	for i, text := range texts {
		for _, comment := range origins.SuppressionsIn(text) {
			key := wording{paths[i], comment.Rule, comment.Reason}
			unclaimed[key] = append(unclaimed[key], comment.Code)
		}
	}
	oldIDs := map[string]bool{}
	for _, tool := range old.Tools {
		oldIDs[tool.ID] = true
	}
	isOld := func(id string) bool { return oldIDs[id] }
	claim := func(comment *lint.Suppression, fits func(code string) bool) {
		key := wording{comment.File, comment.Rule, comment.Reason}
		i := slices.IndexFunc(unclaimed[key], fits)
		isBesideNewTool := len(comment.Tools) > 0 && !slices.ContainsFunc(comment.Tools, isOld)
		if i >= 0 && !comment.IsKnown && !isBesideNewTool {
			unclaimed[key] = slices.Delete(unclaimed[key], i, i+1)
			comment.IsKnown = true
		}
	}
	for i := range comments {
		claim(&comments[i], func(code string) bool { return code == comments[i].Code })
	}
	for i := range comments {
		claim(&comments[i], func(string) bool { return true })
	}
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
		texts[i], err = document.ReadText(copies[0])
		if err != nil {
			return nil, revision.Explain(err)
		}
	}
	return texts, nil
}
