package catalog

import (
	"github.com/toolcrib/toolcrib/index/policy"
)

// Notes is what a language model made of one tool. A tool's text can talk a model into anything, so nothing here
// may loosen a safeguard.
type Notes struct {
	// Model names the language model.
	Model string
	// Hash identifies the text that the model read.
	Hash string
	// Effect is empty if the model gave none. For a write, Quote holds the tool's own words that show it.
	Effect policy.Effect
	Quote  string
	// Requests and Keywords are for the search index alone. They are never shown to an agent.
	Requests, Keywords []string
	// Borrowed says that the notes were written for another revision of the tool, so they replace no other verdict.
	Borrowed bool
}

// A NotedFinding is a defect that a language model saw in one tool or in a group of them.
type NotedFinding struct {
	// Rule is the ID of the lint rule that reports it.
	Rule string
	// Quote is in the definition of the tool that has the finding.
	Quote string
	// Others holds the IDs of the rest of a group.
	Others []string
	// Reason is in the model's own words.
	Reason string
	Model  string
}

// HasNotes reports whether a model has read the tool as it is now.
func (t *Tool) HasNotes() bool { return t.Notes != nil && !t.Notes.Borrowed }
