package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/rest"
)

// baselineVersion is the latest format. Version 2 added amounts.
const baselineVersion = 2

// An Amount is a size in some unit, such as 1,200 "o200k tokens". The zero value is none.
type Amount struct {
	Count int    `json:"count" required:"true"`
	Unit  string `json:"unit" required:"true"`
}

// WithAmount sets Amount.
func (f *Finding) WithAmount(count int, unit string) *Finding {
	f.Amount = Amount{Count: count, Unit: unit}
	return f
}

// Baseline is a set of accepted findings, each known by its rule, tool, pointer and detail, never by line or wording.
type Baseline struct {
	entries []baselineEntry
	// singles gives the amounts at which a finding about one subject is accepted. Most findings have none.
	singles map[baselineKey][]Amount
	// groups gives, for a rule and a tool, the sorted members of each accepted pair or group that the tool is in.
	groups map[baselineKey][][]string
}

type baselineKey struct {
	Rule    string `json:"rule" required:"true"`
	Tool    string `json:"tool"`
	Pointer string `json:"pointer,omitempty"`
	Detail  string `json:"detail,omitempty"`
}

type baselineEntry struct {
	baselineKey
	Related []string `json:"related,omitempty"`
	Amount  Amount   `json:"amount,omitzero"`
}

// NewBaseline accepts the given findings.
func NewBaseline(findings []*Finding) *Baseline {
	b := &Baseline{}
	for _, whole := range findings {
		parts := whole.Folded
		if parts == nil {
			parts = []*Finding{whole}
		}
		for _, f := range parts {
			b.add(entryFor(f))
		}
	}
	return b
}

// ReadBaseline reads a file that Baseline.JSON wrote.
func ReadBaseline(path string) (*Baseline, error) {
	file, err := document.Read(path)
	if err != nil {
		return nil, err
	}
	root, err := file.Root()
	if err != nil {
		return nil, err
	}
	version, found := root.Get("baseline").Float()
	switch {
	case !found:
		return nil, file.Errorf(root, "this is not a baseline; write one with: toolcrib lint --write-baseline")
	case version > baselineVersion:
		return nil, file.Errorf(root.Get("baseline"), "a later toolcrib wrote this baseline; upgrade to read it")
	}
	var stored struct {
		Version  int             `json:"baseline"`
		Findings []baselineEntry `json:"findings"`
	}
	if err := file.Decode(root, &stored); err != nil {
		return nil, err
	}
	b := &Baseline{}
	for _, entry := range stored.Findings {
		b.add(entry)
	}
	return b, nil
}

// With returns a baseline that also accepts the given findings. b may be nil.
func (b *Baseline) With(findings []*Finding) *Baseline {
	both := NewBaseline(findings)
	if b != nil {
		for _, entry := range b.entries {
			both.add(entry)
		}
	}
	return both
}

// KeepOthers adds old's entries about servers and rules that were left out, so a partial run loses nothing.
func (b *Baseline) KeepOthers(old *Baseline, checked *catalog.Catalog, choice Choice) {
	here := map[string]bool{"": true}
	for _, server := range checked.Servers {
		here[server.Name] = true
	}
	elsewhere := func(id string) bool {
		server, _, _ := strings.Cut(id, "/")
		return !here[server]
	}
	for _, entry := range old.entries {
		if choice.leavesOut(entry.Rule) || elsewhere(entry.Tool) || slices.ContainsFunc(entry.Related, elsewhere) {
			b.add(entry)
		}
	}
}

// JSON returns the file: sorted, one finding a line, so that changes to it review and merge well.
func (b *Baseline) JSON() ([]byte, error) {
	lines := make([]string, len(b.entries))
	// A file with no amounts stays readable by the releases that came before them.
	version := 1
	for i, entry := range b.entries {
		if entry.Amount != (Amount{}) {
			version = baselineVersion
		}
		line, err := json.Marshal(entry)
		if err != nil {
			return nil, err
		}
		lines[i] = "\n    " + string(line)
	}
	slices.Sort(lines)
	findings := strings.Join(slices.Compact(lines), ",")
	return fmt.Appendf(nil, "{\n  \"baseline\": %d,\n  \"findings\": [%s\n  ]\n}\n", version, findings), nil
}

func entryFor(f *Finding) baselineEntry {
	if len(f.Related) == 0 {
		return baselineEntry{baselineKey: baselineKey{f.Rule, f.ID(), f.Pointer, f.Detail}, Amount: f.Amount}
	}
	// Which tool of a group is reported first depends on the order of the file.
	members := slices.Sorted(slices.Values(f.subjects()))
	return baselineEntry{
		baselineKey: baselineKey{Rule: f.Rule, Tool: members[0], Detail: f.Detail},
		Related:     members[1:],
	}
}

func (e baselineEntry) members() []string {
	return slices.Sorted(slices.Values(append([]string{e.Tool}, e.Related...)))
}

func (b *Baseline) add(entry baselineEntry) {
	if b.singles == nil {
		b.singles = map[baselineKey][]Amount{}
		b.groups = map[baselineKey][][]string{}
	}
	b.entries = append(b.entries, entry)
	if len(entry.Related) == 0 {
		b.singles[entry.baselineKey] = append(b.singles[entry.baselineKey], entry.Amount)
		return
	}
	members := entry.members()
	for _, id := range members {
		key := baselineKey{Rule: entry.Rule, Tool: id, Detail: entry.Detail}
		b.groups[key] = append(b.groups[key], members)
	}
}

// holds reports whether f is accepted. A group is if all its tools were in one accepted group: it may shrink, not grow.
func (b *Baseline) holds(f *Finding) bool {
	if b == nil {
		return false
	}
	entry := entryFor(f)
	if b.holdsEntry(entry) {
		return true
	}
	if f.tool != nil && f.tool.Server.OpenAPI {
		respelled := entry
		respelled.Pointer = rest.RespellingsOf(f.tool.Definition).PointerInAPI(entry.Pointer)
		if b.holdsEntry(respelled) {
			return true
		}
	}
	entry.Tool = f.inOriginal(entry.Tool)
	for i, id := range entry.Related {
		entry.Related[i] = f.inOriginal(id)
	}
	return b.holdsEntry(entry)
}

func (b *Baseline) holdsEntry(entry baselineEntry) bool {
	if len(entry.Related) == 0 {
		return admits(b.singles[entry.baselineKey], entry.Amount)
	}
	members := entry.members()
	return slices.ContainsFunc(b.groups[entry.baselineKey], func(accepted []string) bool {
		return isSubset(members, accepted)
	})
}

// admits reports whether an amount is no more than one of those accepted. An entry that has no amount, as in version 1,
// admits any, unless another entry for the same finding has one.
func admits(accepted []Amount, found Amount) bool {
	if !slices.ContainsFunc(accepted, func(limit Amount) bool { return limit != Amount{} }) {
		return len(accepted) > 0
	}
	return slices.ContainsFunc(accepted, func(limit Amount) bool {
		return limit.Unit == found.Unit && found.Count <= limit.Count
	})
}

// LacksAmounts reports whether the baseline accepts a finding of one of these rules at any size.
func (b *Baseline) LacksAmounts(rules ...string) bool {
	return slices.ContainsFunc(b.entries, func(entry baselineEntry) bool {
		return entry.Amount == Amount{} && slices.Contains(rules, entry.Rule)
	})
}

// ExplainGrowth adds the accepted amount to the help of each finding that has outgrown it. b may be nil.
func (b *Baseline) ExplainGrowth(findings []*Finding) {
	if b == nil {
		return
	}
	for _, f := range findings {
		most := 0
		for _, limit := range b.singles[baselineKey{f.Rule, f.ID(), f.Pointer, f.Detail}] {
			if limit.Unit == f.Amount.Unit {
				most = max(most, limit.Count)
			}
		}
		if most > 0 {
			f.Help = fmt.Sprintf("it has grown from the %s that were accepted; %s", term.Number(most), f.Help)
		}
	}
}

// isSubset compares sorted lists, counting repeats.
func isSubset(part, whole []string) bool {
	for _, id := range part {
		i, found := slices.BinarySearchFunc(whole, id, cmp.Compare)
		if !found {
			return false
		}
		whole = whole[i+1:]
	}
	return true
}
