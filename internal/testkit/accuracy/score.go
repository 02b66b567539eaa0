package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// labels says of tools, or of pairs of them, whether they deserve a finding.
type labels struct {
	vague, confusable, writes map[string]bool
	// arguable holds the subjects that could be labelled either way, and count neither for nor against.
	arguable map[[2]string]bool
}

// readLabels reads the tables of a folder. In each, the last two columns are the label and the reason for it.
func readLabels(folder string) (*labels, error) {
	l := &labels{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[[2]string]bool{}}
	for _, table := range []struct {
		name, positive string
		columns        int
		into           map[string]bool
	}{
		{"vague", "vague", 4, l.vague}, {"confusable", "confusable", 6, l.confusable},
		{"effects", "write", 4, l.writes},
	} {
		path := filepath.Join(folder, table.name+".tsv")
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for i, line := range slices.Collect(strings.Lines(string(data)))[min(len(data), 1):] {
			row := strings.Split(line, "\t")
			if len(row) != table.columns {
				return nil, fmt.Errorf("%s:%d: want %d columns", path, i+2, table.columns)
			}
			subject, label := row[0]+"/"+row[1], row[len(row)-2]
			if table.name == "confusable" {
				subject = pair(subject, row[2]+"/"+row[3])
			}
			table.into[subject] = label == table.positive
			l.arguable[[2]string{table.name, subject}] = label == "arguable"
		}
	}
	return l, nil
}

const pairMark = " ~ "

func pair(a, b string) string { return min(a, b) + pairMark + max(a, b) }

// A score compares what was flagged with what is labelled.
type score struct {
	name                      string
	right                     int
	missed, wrong, unlabelled []string
}

func (s score) recall() string    { return share(s.right, s.right+len(s.missed)) }
func (s score) precision() string { return share(s.right, s.right+len(s.wrong)) }

func share(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%% (%d/%d)", 100*float64(part)/float64(whole), part, whole)
}

func (l *labels) score(p *part, seen *observation) []score {
	// A vendor's own hint stands where we have no label.
	writes := map[string]bool{}
	reads := map[string]bool{}
	inferredReads := map[string]bool{}
	for id, t := range p.tools {
		if label, labelled := l.writes[id]; labelled {
			writes[id], reads[id] = label, !label
		} else if hint := t.Annotations.ReadOnly; hint != nil {
			writes[id], reads[id] = !*hint, *hint
		}
	}
	for id, effect := range seen.effects {
		if _, labelled := writes[id]; labelled && effect == "read" {
			inferredReads[id] = true
		}
	}
	accused := flagged(seen.claiming, false, "false-read-only")
	maps.DeleteFunc(accused, func(id string, _ bool) bool { return !writes[id] && !reads[id] })
	return []score{
		l.compare(p, "inferred to read", "effects", reads, inferredReads),
		l.compare(p, "false-read-only", "effects", writes, accused),
		l.compare(p, "vague-name", "vague", l.vague, flagged(seen.findings, false, "vague-name")),
		l.compare(p, "confusable-tools", "confusable", l.confusable,
			flagged(seen.findings, true, "confusable-tools", "name-collision")),
	}
}

// flagged returns the tools that some rules report or, if asked, each two that they report together.
func flagged(findings []finding, inPairs bool, rules ...string) map[string]bool {
	subjects := map[string]bool{}
	for _, f := range findings {
		if !slices.Contains(rules, f.Rule) {
			continue
		}
		ids := f.ids()
		for i, id := range ids {
			if !inPairs {
				subjects[id] = true
				continue
			}
			for _, other := range ids[:i] {
				subjects[pair(id, other)] = true
			}
		}
	}
	return subjects
}

func (l *labels) compare(p *part, name, table string, truth, flagged map[string]bool) score {
	s := score{name: name}
	absent := func(id string) bool { return p.tools[id].Name == "" }
	for _, subject := range slices.Sorted(maps.Keys(truth)) {
		switch {
		case l.arguable[[2]string{table, subject}] || slices.ContainsFunc(strings.Split(subject, pairMark), absent):
		case truth[subject] && flagged[subject]:
			s.right++
		case truth[subject]:
			s.missed = append(s.missed, subject)
		case flagged[subject]:
			s.wrong = append(s.wrong, subject)
		}
	}
	for _, subject := range slices.Sorted(maps.Keys(flagged)) {
		if _, labelled := truth[subject]; !labelled {
			s.unlabelled = append(s.unlabelled, subject)
		}
	}
	return s
}
