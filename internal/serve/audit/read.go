package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/index/guard"
)

// Splits returns what the figures can be split by.
func Splits() []string { return []string{"route", "tenant", "user", "bundle"} }

func groupOf(record *guard.Record, split string) string {
	switch split {
	case "route":
		return record.Caller.Route
	case "tenant":
		return record.Caller.Tenant
	case "user":
		return record.Caller.User
	}
	return record.Digest
}

// Read works out the figures of a log, and of each group under the given splits. Its name is for messages.
func Read(name, text string, splits ...string) (*Stats, error) {
	events := []guard.Event{guard.Start, guard.Search, guard.Load, guard.Asked, guard.Sent, guard.Ended, guard.Reported}
	r := reader{whole: newTally(), groups: map[string]map[string]*tally{}, digests: map[string]string{}}
	for _, split := range splits {
		r.groups[split] = map[string]*tally{}
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		var record guard.Record
		err := json.Unmarshal(
			[]byte(line),
			&record,
			jsontext.AllowDuplicateNames(true),
			jsontext.AllowInvalidUTF8(true),
		)
		switch {
		case strings.TrimSpace(line) == "":
		case record.Version > guard.LogVersion:
			return nil, fmt.Errorf("%s:%d: a later toolcrib wrote this log; upgrade to read it", name, number)
		case err != nil || record.Session == "" || !slices.Contains(events, record.Event):
			r.whole.DamagedLines = append(r.whole.DamagedLines, number)
		default:
			r.add(&record)
		}
	}
	if len(r.whole.sessions) == 0 {
		return nil, fmt.Errorf("%s: no records here; toolcrib serve --audit writes them, one a line", name)
	}
	return r.finish(), nil
}

type reader struct {
	whole *tally
	// groups holds a tally by split, and then by route, tenant, user or digest.
	groups map[string]map[string]*tally
	// digests holds each session's latest, as the first release wrote one only in a start record.
	digests map[string]string
}

func (r *reader) add(record *guard.Record) {
	record.Digest = cmp.Or(record.Digest, r.digests[record.Session])
	r.digests[record.Session] = record.Digest
	r.whole.add(record)
	for split, tallies := range r.groups {
		group := groupOf(record, split)
		if tallies[group] == nil {
			tallies[group] = newTally()
		}
		tallies[group].add(record)
	}
}

func (r *reader) finish() *Stats {
	stats := r.whole.finish()
	stats.By = map[string]map[string]*Figures{}
	for split, tallies := range r.groups {
		stats.By[split] = map[string]*Figures{}
		for group, t := range tallies {
			stats.By[split][group] = &t.finish().Figures
		}
	}
	return stats
}
