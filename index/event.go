package index

import "time"

// Event tells [ActiveOptions.OnEvent] of one search, or of one attempt to load a tool.
type Event struct {
	Kind EventKind
	// Query and Results, the IDs in rank order, describe a search.
	Query   string
	Results []string
	// ID and Cause describe a load. Tokens is what it added, and so 0 for a tool that was active already.
	ID     string
	Cause  LoadCause
	Tokens int
	// Evicted holds the IDs of the tools that made room for it.
	Evicted []string
	// Duration includes any wait for approval.
	Duration time.Duration
	// Err is why it failed, or nil.
	Err error
}

// EventKind says what an event reports.
type EventKind string

// The kinds of event.
const (
	EventSearch EventKind = "search"
	EventLoad   EventKind = "load"
)

// LoadCause says why a tool was loaded.
type LoadCause string

// The causes of a load.
const (
	// LoadPinned is a tool that the route pins.
	LoadPinned LoadCause = "pinned"
	// LoadResumed is a tool of the earlier set that this one continues.
	LoadResumed LoadCause = "resumed"
	// LoadFound is a tool that a search found.
	LoadFound LoadCause = "found"
	// LoadPreloaded is a tool loaded for the user's first message. The search for that message has this cause too.
	LoadPreloaded LoadCause = "preloaded"
	// LoadRequested is a tool asked for by its ID.
	LoadRequested LoadCause = "requested"
)
