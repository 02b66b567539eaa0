package pull

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/atomicfile"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/source/live"
)

// Status is how a server compares with its snapshot.
type Status string

// The statuses.
const (
	Unchanged Status = "unchanged"
	Changed   Status = "changed"
	New       Status = "new"
	Failed    Status = "failed"
)

// Outcome is what a pull found of one server.
type Outcome struct {
	Server   string `json:"server"`
	Manifest string `json:"manifest"`
	Status   Status `json:"status"`
	Tools    int    `json:"tools"`
	// These name the tools that differ from the snapshot's.
	Added               []string `json:"added,omitempty"`
	Removed             []string `json:"removed,omitempty"`
	Changed             []string `json:"changed,omitempty"`
	InstructionsChanged bool     `json:"instructions_changed,omitempty"`
	// Offers holds the prompts, resource templates and resources that differ.
	Offers []OfferChange `json:"other_changes,omitempty"`
	// Renamed says that the server calls itself something else now.
	Renamed bool `json:"renamed,omitempty"`
	// Reason is Err in one line.
	Reason string `json:"error,omitempty"`
	Err    error  `json:"-"`
}

// Mode says what Update may write.
type Mode int

// The modes.
const (
	// Write replaces a snapshot that differs, unless that looks like a loss.
	Write Mode = iota
	// Check writes nothing.
	Check
	// Force writes whatever was listed, unless that loosens governance.
	Force
)

// Update compares a fetched target with its snapshot at path and, unless it is only to check, brings that up to date.
// A failed server keeps its snapshot or, if it has none, gets a stand-in that stops later commands from overlooking it.
// govern applies the config to a server.
func Update(target *Target, path string, mode Mode, govern func(*catalog.Server)) *Outcome {
	outcome := &Outcome{Server: target.Label(), Manifest: path}
	if target.Err != nil {
		outcome.fail(target.Err)
		_, err := os.Lstat(path)
		hasNoSnapshot := errors.Is(err, fs.ErrNotExist) || isStandIn(path)
		if mode != Check && path != "" && hasNoSnapshot {
			standIn := document.NewObject(document.NewString(outcome.Reason).Named(manifest.PullFailedKey))
			outcome.Err = errors.Join(outcome.Err, atomicfile.Write(path, standIn.Indented()))
		}
		return outcome
	}
	outcome.Tools = len(target.Server.Tools)
	if err := outcome.update(target, mode, govern); err != nil {
		outcome.fail(&live.Error{Server: target.Name, Cause: err})
	}
	return outcome
}

func (o *Outcome) fail(err error) {
	o.Status, o.Err, o.Reason = Failed, err, err.Error()
	if failure, ok := errors.AsType[*live.Error](err); ok {
		o.Reason = failure.Reason()
	}
}

func (o *Outcome) update(target *Target, mode Mode, govern func(*catalog.Server)) error {
	listed := target.Server
	old, foreign := readSnapshot(o.Manifest)
	o.Status = New
	if old != nil {
		o.compare(old, listed)
	}
	// A file that pull did not write gets no record of the sources.
	isCurrent := o.Status == Unchanged &&
		(!IsAsSent(old) || target.Sources.equal(SourcesOf(old)) && hasSameLists(old, listed))
	lost := lostOffers(old, listed)
	switch {
	case lost != nil && mode != Force:
		return lost
	case mode == Check && old == nil && foreign != nil:
		return foreign
	case mode == Check, mode == Write && isCurrent:
		return nil
	}
	if old != nil {
		old.Name = listed.Name
		govern(old)
		govern(listed)
		if err := refuseLoosening(old, listed); err != nil {
			return err
		}
	}
	loss := cmp.Or(foreign, o.loss(old, listed))
	if loss != nil && mode != Force {
		return loss
	}
	return atomicfile.Write(o.Manifest, []byte(target.Sources.addTo(listed.File.Text)))
}

// readSnapshot returns the tools at path, if there are any, and why a pull may not replace the file, if it may not.
func readSnapshot(path string) (old *catalog.Server, foreign error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 || isStandIn(path) {
		return nil, nil //nolint:nilerr // Nothing is there to lose, and writing will report a bad path.
	}
	const remedy = "choose another place with -o or --name, or replace it with --force"
	file, err := document.Read(path)
	if err != nil && isConflicted(path) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("%w\nThis file cannot be read, so it may not be a snapshot; fix it, %s", err, remedy)
	}
	old, err = manifest.FromFile(file)
	if err != nil {
		return nil, fmt.Errorf("%s holds something other than tools; %s", path, remedy)
	}
	if !file.Roots[0].Get(manifest.AsSentKey).IsTrue() {
		return old, fmt.Errorf("%s holds tools that pull did not write; %s", path, remedy)
	}
	return old, nil
}

// isConflicted recognises a snapshot that a merge has broken, and that has no governance of its own to lose.
func isConflicted(path string) bool {
	text, _ := document.ReadText(path)
	return strings.Contains(text, "<<<<<<< ") && strings.Contains(text, `"`+manifest.AsSentKey+`": true`) &&
		!strings.Contains(text, `"toolcrib"`)
}

func isStandIn(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := document.Read(path)
	return err == nil && len(file.Roots) == 1 && file.Roots[0].Get(manifest.PullFailedKey) != nil
}

// ClearStandIn removes the stand-in at path, if that is what is there.
func ClearStandIn(path string) error {
	if isStandIn(path) {
		return os.Remove(path)
	}
	return nil
}

// compare goes by the hashes that a bundle pins, so the order of tools and of keys is no change.
func (o *Outcome) compare(old, listed *catalog.Server) {
	before := fingerprints(old)
	after := fingerprints(listed)
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if before[name] == nil {
			o.Added = append(o.Added, name)
		} else if !slices.Equal(before[name], after[name]) {
			o.Changed = append(o.Changed, name)
		}
	}
	o.Removed = slices.DeleteFunc(
		slices.Sorted(maps.Keys(before)),
		func(name string) bool { return after[name] != nil },
	)
	o.InstructionsChanged = old.Instructions != listed.Instructions
	// A snapshot need not say what the server calls itself.
	o.Renamed = old.SelfName+old.Title != "" && (old.SelfName != listed.SelfName || old.Title != listed.Title)
	o.Offers = compareOffers(old, listed)
	o.Status = Unchanged
	if len(o.Added)+len(o.Removed)+len(o.Changed)+len(o.Offers) > 0 || o.InstructionsChanged || o.Renamed {
		o.Status = Changed
	}
}

// fingerprints returns a sorted list for each name, since a server may use one name twice.
func fingerprints(server *catalog.Server) map[string][]string {
	byName := map[string][]string{}
	for _, tool := range server.Tools {
		byName[tool.Name] = append(byName[tool.Name], fmt.Sprintf("%s %d", tool.Hash(), len(tool.RepeatedKeys)))
	}
	for _, prints := range byName {
		slices.Sort(prints)
	}
	return byName
}
