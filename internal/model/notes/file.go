// Package notes reads and writes the files in which a language model's answers about tools are kept, one for each
// server, and joins them to a catalog. docs/reference/notes.md specifies the format.
package notes

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// DefaultDir is the folder of notes, beside the config or in the working directory, unless the user names another.
const DefaultDir = "toolcrib-notes"

// version is that of the format.
const version = 1

// The rules that a finding in the notes can have.
const (
	ConfusableTools   = "confusable-tools"
	VagueName         = "vague-name"
	ContradictoryText = "contradictory-text"
	MixedEffects      = "mixed-effects"
	SelfPromotion     = "self-promotion"
)

// Rules lists them all.
var Rules = []string{ConfusableTools, VagueName, ContradictoryText, MixedEffects, SelfPromotion}

// File is the notes of one server.
type File struct {
	Version int `json:"notes"`
	// Model wrote every entry and finding that names no other.
	Model string `json:"model"`
	// Tools holds an entry under each tool's name.
	Tools    map[string]*Entry `json:"tools"`
	Findings []Finding         `json:"findings,omitempty"`
	// Compared lists the pairs with a tool of another server that the model has judged, so that none is asked twice.
	Compared []Group `json:"compared,omitempty"`
}

// Entry is what the model said of one tool.
type Entry struct {
	// Hash is the TextHash of the tool that the model read.
	Hash   string        `json:"hash" required:"true"`
	Model  string        `json:"model,omitempty"`
	Effect policy.Effect `json:"effect,omitempty" enum:"read write destructive"`
	// Quote is the tool's own words that show a write.
	Quote    string   `json:"quote,omitempty"`
	Requests []string `json:"requests,omitempty"`
	Keywords []string `json:"keywords,omitempty"`
	// Languages lists those of the config in which requests were asked for.
	Languages []string `json:"languages,omitempty"`
	// Comment is a person's, such as the reason for a correction.
	Comment string `json:"comment,omitempty"`
}

// A Group is some tools as they were when the model read them.
type Group struct {
	// Tools holds the names of the file's own tools, and the IDs of other servers' tools.
	Tools []string `json:"tools" required:"true"`
	// Hashes holds the TextHash of each. A finding that a person has added may have none.
	Hashes []string `json:"hashes,omitempty"`
}

// Finding is a defect that the model saw.
type Finding struct {
	Rule string `json:"rule" required:"true" enum:"confusable-tools vague-name contradictory-text mixed-effects self-promotion"`
	Group
	Quote   string `json:"quote" required:"true"`
	Reason  string `json:"reason,omitempty"`
	Model   string `json:"model,omitempty"`
	Comment string `json:"comment,omitempty"`
}

// Path returns where a server's notes are kept in a folder.
func Path(dir, server string) string { return filepath.Join(dir, server+".json") }

// Read reads a file of notes. One that does not exist reads as empty.
func Read(path string) (*File, error) {
	source, err := document.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &File{Version: version, Tools: map[string]*Entry{}}, nil
	}
	if err != nil {
		return nil, err
	}
	return decode(source)
}

func decode(source *document.File) (*File, error) {
	root, err := source.Root()
	if err != nil {
		return nil, err
	}
	stated, hasVersion := root.Get("notes").Float()
	switch {
	case !hasVersion:
		return nil, source.Errorf(root, "this is not a file of notes; give the notes a folder of their own")
	case stated > version:
		return nil, source.Errorf(root.Get("notes"), "a later toolcrib wrote these notes; upgrade to read them")
	}
	file := &File{}
	if err := source.Decode(root, file); err != nil {
		return nil, err
	}
	if file.Tools == nil {
		file.Tools = map[string]*Entry{}
	}
	maps.DeleteFunc(file.Tools, func(_ string, entry *Entry) bool { return entry == nil })
	for i, finding := range file.Findings {
		node := root.Get("findings").Elements()[i]
		if finding.Rule == ConfusableTools && len(finding.Tools) < 2 {
			return nil, source.Errorf(node.Get("tools"), "a finding of %s needs two tools or more", ConfusableTools)
		}
		if len(finding.Hashes) > 0 && len(finding.Hashes) != len(finding.Tools) {
			return nil, source.Errorf(node.Get("hashes"), "give one hash for each tool, or delete the hashes")
		}
	}
	return file, nil
}

// JSON returns the file's text. Tools and findings are sorted and each value has its own line, so that a change to
// one tool is a small change to the file.
func (f *File) JSON() ([]byte, error) {
	f.sort()
	text, err := json.Marshal(f, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return append(text, '\n'), err
}
