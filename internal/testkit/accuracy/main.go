// Command accuracy scores toolcrib's judgements against the labels in testdata/corpus. It drives built programs, so
// that any two versions can be compared.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
)

// untuned is the folder whose misses nobody mends one by one, so they are counted and never listed.
const untuned = "untuned"

type options struct {
	toolcrib, base, corpus string
	// keep is a folder of new notes to store in the corpus.
	keep   string
	misses bool
	sample int
	seed   uint64
}

func main() {
	var o options
	flag.StringVar(&o.toolcrib, "toolcrib", "bin/toolcrib", "the `program` to score")
	flag.StringVar(&o.base, "base", "", "an earlier `program` to compare it with")
	flag.StringVar(&o.corpus, "corpus", "testdata/corpus", "the `folder` of labels, notes and queries")
	flag.StringVar(&o.keep, "keep", "",
		"first store in the corpus the notes that toolcrib enrich wrote in this `folder`")
	flag.BoolVar(&o.misses, "misses", false, "list the misses and false alarms, except in the untuned part")
	flag.IntVar(&o.sample, "sample", 0,
		"print this `many` findings of each folder, drawn at random, to check by reading")
	flag.Uint64Var(&o.seed, "seed", 1, "the seed for -sample")
	flag.Parse()
	if err := report(os.Stdout, o, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "accuracy:", err)
		os.Exit(2)
	}
}

func report(w io.Writer, o options, folders []string) error {
	known, err := readLabels(filepath.Join(o.corpus, "labels"))
	if err != nil {
		return err
	}
	for _, folder := range folders {
		p, err := readPart(folder)
		if err != nil {
			return err
		}
		now, err := observe(o.toolcrib, p, "")
		if err != nil {
			return err
		}
		before := now
		if o.base != "" {
			before, err = observe(o.base, p, "")
			if err != nil {
				return err
			}
		}
		fmt.Fprintf(w, "\n%s: %d servers, %d tools, %d errors and warnings\n",
			folder, len(p.files), len(p.tools), len(now.findings))
		hidden := filepath.Base(folder) == untuned
		printScores(w, known.score(p, now), known.score(p, before), o.misses && !hidden)
		printChanges(w, before.findings, now.findings, hidden)
		for _, i := range rand.New(rand.NewPCG(o.seed, 0)).Perm(len(now.findings))[:min(o.sample, len(now.findings))] {
			fmt.Fprintf(w, "  ? %s\n      help: %s\n", now.findings[i], now.findings[i].Help)
		}
		if err := reportWithNotes(w, o, known, p, folder); err != nil {
			return err
		}
	}
	return nil
}

// reportWithNotes scores a part again with the notes that the corpus has on it, if it has any.
func reportWithNotes(w io.Writer, o options, known *labels, p *part, folder string) error {
	stored := storedNotes(o.corpus, folder)
	if o.keep != "" {
		if _, err := convertNotes(p.files, o.keep, stored, placeOf); err != nil {
			return err
		}
	}
	notesDir, err := os.MkdirTemp("", "notes")
	if err != nil {
		return err
	}
	defer os.RemoveAll(notesDir)
	noted, err := convertNotes(p.files, stored, notesDir, quoteAt)
	if len(noted) == 0 || err != nil {
		return err
	}
	seen, err := observe(o.toolcrib, p, notesDir)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "  With notes on %d servers: %d errors and warnings\n", len(noted), len(seen.findings))
	scores := known.score(p, seen)
	// The first is the word lists' guess at an effect, which notes never change.
	printScores(w, scores[1:], scores[1:], o.misses && filepath.Base(folder) != untuned)

	// A folder's own files of queries count, and those that the corpus has for it.
	own, _ := filepath.Glob(filepath.Join(folder, "*.jsonl"))
	ours, _ := filepath.Glob(filepath.Join(o.corpus, "queries", filepath.Base(folder)+".jsonl"))
	for _, queries := range append(own, ours...) {
		program, programErr := filepath.Abs(o.toolcrib)
		queries, queriesErr := filepath.Abs(queries)
		if err := cmp.Or(programErr, queriesErr, reportSearch(w, program, noted, queries, notesDir)); err != nil {
			return err
		}
	}
	return nil
}

func printScores(w io.Writer, now, before []score, listMisses bool) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\t\trecall\tprecision\tunlabelled alarms\t")
	for i, s := range now {
		was := ""
		old := before[i]
		if old.recall() != s.recall() || old.precision() != s.precision() || len(old.unlabelled) != len(s.unlabelled) {
			was = fmt.Sprintf("was %s, %s, %d", old.recall(), old.precision(), len(old.unlabelled))
		}
		fmt.Fprintf(table, "\t%s\t%s\t%s\t%d\t%s\n", s.name, s.recall(), s.precision(), len(s.unlabelled), was)
	}
	table.Flush()
	if !listMisses {
		return
	}
	for _, s := range now {
		for i, subjects := range [][]string{s.missed, s.wrong, s.unlabelled} {
			if len(subjects) > 0 {
				fmt.Fprintf(w, "  %s, %s: %s\n", s.name, [...]string{"missed", "false alarms", "unlabelled"}[i],
					strings.Join(subjects, ", "))
			}
		}
	}
}

// printChanges lists the findings that only one of two runs has, or just counts them by rule. Rewording is no change.
func printChanges(w io.Writer, before, now []finding, onlyCount bool) {
	counts := map[string]int{}
	for i, sides := range [][2][]finding{{before, now}, {now, before}} {
		sign, others := "-+"[i:i+1], map[string]bool{}
		for _, f := range sides[1] {
			others[f.identity()] = true
		}
		for _, f := range sides[0] {
			switch {
			case others[f.identity()]:
			case onlyCount:
				counts[sign+" "+f.Rule]++
			default:
				fmt.Fprintf(w, "  %s %s\n", sign, f)
			}
		}
	}
	for _, change := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(w, "  %s: %d\n", change, counts[change])
	}
}
