// Package audit writes the log of what a host searched for, loaded and called, and reads figures from it.
package audit

import (
	"crypto/rand"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolcrib/toolcrib/index"
)

const formatVersion = 1

// Event is the kind of a record.
type Event string

// The events.
const (
	Start  Event = "start"
	Search Event = "search"
	Load   Event = "load"
	// Ask is written when a person is asked to approve a call, which they may never answer.
	Ask Event = "ask"
	// Send is written before a call that may change something goes upstream. The Call record follows its answer.
	Send Event = "send"
	Call Event = "call"
)

// Outcome is how an event ended.
type Outcome string

// The outcomes.
const (
	OK               Outcome = "ok"
	Failed           Outcome = "failed"
	UnknownTool      Outcome = "unknown_tool"
	InvalidArguments Outcome = "invalid_arguments"

	// These are refusals.
	NotARead      Outcome = "not_a_read"
	BrokenSchema  Outcome = "broken_schema"
	Drift         Outcome = "drift"
	RateLimited   Outcome = "rate_limited"
	Declined      Outcome = "declined"
	CannotAsk     Outcome = "cannot_ask"
	StaleApproval Outcome = "stale_approval"
	NotLogged     Outcome = "not_logged"

	// These are the upstream server's errors.
	ToolError     Outcome = "tool_error"
	UpstreamError Outcome = "upstream_error"
	TimedOut      Outcome = "timed_out"

	Cancelled Outcome = "cancelled"
)

// Record is one line of the log.
type Record struct {
	Version int          `json:"version"`
	Time    time.Time    `json:"time"`
	Session string       `json:"session"`
	Event   Event        `json:"event"`
	Caller  index.Caller `json:"caller"`
	Outcome Outcome      `json:"outcome,omitempty"`
	Latency float64      `json:"latency_ms,omitzero"`

	// Digest and the figures after it describe a start: what the host was given, and what the surface holds.
	Digest        string `json:"digest,omitempty"`
	Tools         int    `json:"tools,omitzero"`
	SurfaceTools  int    `json:"surface_tools,omitzero"`
	SurfaceTokens int    `json:"surface_tokens,omitzero"`
	// Tokens is the o200k cost of what a start or a load gave the host.
	Tokens int `json:"tokens,omitzero"`

	Query   string   `json:"query,omitempty"`
	Results []string `json:"results,omitempty"`

	Tool   string          `json:"tool,omitempty"`
	Effect index.Effect    `json:"effect,omitempty"`
	Cause  index.LoadCause `json:"cause,omitempty"`
	// Call numbers a session's calls, which pairs a send with its outcome.
	Call      int64          `json:"call,omitzero"`
	Approved  bool           `json:"approved,omitzero"`
	Arguments jsontext.Value `json:"arguments,omitzero"`
}

// Ahead returns a call's record as that of a step before its outcome.
func (r Record) Ahead(step Event) Record {
	r.Event, r.Outcome = step, ""
	return r
}

// Log appends one session's records to a file. A nil Log keeps nothing.
type Log struct {
	path          string
	session       string
	caller        index.Caller
	keepArguments bool
	mu            sync.Mutex
}

// New returns a log at path. Unless keepArguments is set, it leaves out the arguments of calls.
func New(path string, caller index.Caller, keepArguments bool) *Log {
	return &Log{path: path, session: rand.Text(), caller: caller, keepArguments: keepArguments}
}

// Milliseconds converts a duration for Record.Latency.
func Milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// Write appends a record. A Send has reached the disk when it returns.
func (l *Log) Write(record Record) error {
	if l == nil {
		return nil
	}
	record.Version, record.Time, record.Session, record.Caller = formatVersion, time.Now().UTC(), l.session, l.caller
	if !l.keepArguments {
		record.Arguments = nil
	}
	line, err := json.Marshal(record, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	// Opening for each record means that a rotated or deleted log never swallows one.
	file, err := os.OpenFile(l.path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(appendLine(file, line, record.Event == Send), file.Close())
}

func appendLine(file *os.File, line []byte, durable bool) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	// After a crash or a full disk, the last line may be cut short.
	last := []byte{'\n'}
	if _, err := file.ReadAt(last, info.Size()-1); err == nil && last[0] != '\n' {
		line = append([]byte{'\n'}, line...)
	}
	if _, err := file.Write(append(line, '\n')); err != nil || !durable || !info.Mode().IsRegular() {
		return err
	}
	return file.Sync()
}
