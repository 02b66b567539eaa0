package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/atomicfile"
	"github.com/toolcrib/toolcrib/internal/bundle/eval"
	"github.com/toolcrib/toolcrib/internal/model/notes"
)

// reportSearch prints nDCG@10 by words on some catalogs: without notes, with them, and for the tools that
// have none when every other tool has some.
func reportSearch(w io.Writer, program string, files []string, queries, notesDir string) error {
	scratch, err := os.MkdirTemp("", "accuracy")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	halfDir := filepath.Join(scratch, "half")
	uncovered, err := halveNotes(files, notesDir, halfDir)
	if err != nil {
		return err
	}
	asked, err := eval.ReadQueries(queries)
	if err != nil {
		return err
	}
	r := runner{program: program, dir: scratch}
	without := r.search(files, queries, scratch)
	with := r.search(files, queries, notesDir)
	half := r.search(files, queries, halfDir)
	if r.err != nil {
		return r.err
	}
	var all, ofUncovered []int
	for i, query := range asked.List {
		if len(query.Expect) == 0 {
			continue
		}
		all = append(all, i)
		if !slices.ContainsFunc(query.Expect, func(tool string) bool { return !uncovered[tool] }) {
			ofUncovered = append(ofUncovered, i)
		}
	}
	fmt.Fprintf(w, "  %s, nDCG@10 of %d queries: %.1f without notes, %.1f with them\n",
		filepath.Base(queries), len(all), mean(without, all), mean(with, all))
	fmt.Fprintf(w,
		"  with notes on half of the tools: %.1f, and for the %d queries for the other half %.1f, against %.1f with "+
			"no notes\n",
		mean(half, all), len(ofUncovered), mean(half, ofUncovered), mean(without, ofUncovered))
	return nil
}

func mean(scores []float64, chosen []int) float64 {
	sum := 0.0
	for _, i := range chosen {
		sum += scores[i]
	}
	return 100 * sum / float64(max(len(chosen), 1))
}

// halveNotes copies the entry of every second tool, and returns the names and IDs of the other tools.
func halveNotes(files []string, from, to string) (map[string]bool, error) {
	uncovered := map[string]bool{}
	for _, path := range files {
		server := serverOf(path)
		file, err := notes.Read(notes.Path(from, server))
		if err != nil {
			return nil, err
		}
		for i, name := range slices.Sorted(maps.Keys(file.Tools)) {
			if i%2 == 0 {
				delete(file.Tools, name)
				uncovered[name] = true
				uncovered[server+"/"+name] = true
			}
		}
		text, err := file.JSON()
		if err == nil {
			err = atomicfile.Write(notes.Path(to, server), text)
		}
		if err != nil {
			return nil, err
		}
	}
	return uncovered, nil
}

// search returns the nDCG@10 of each query.
func (r *runner) search(files []string, queries, notesDir string) []float64 {
	r.run(new(struct{}), slices.Concat([]string{"index", "build", "-o", "set.crib", "--notes", notesDir}, files)...)
	var result struct {
		Queries []struct{ NDCG float64 }
	}
	r.run(&result, "index", "eval", "set.crib", "--queries", queries)
	var scores []float64
	for _, query := range result.Queries {
		scores = append(scores, query.NDCG)
	}
	return scores
}
