package guard

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/term"
)

// The model chooses queries and IDs, so the log cuts them at this many characters.
const longestLogged = 2000

// Session is one caller's use of a guard. It holds nothing that needs closing, and no bundle that has been replaced.
type Session struct {
	guard        *Guard
	caller       index.Caller
	id           string
	conversation string
	// rights is the same for all callers that have the same tools.
	rights    string
	calls     atomic.Int64
	questions questions
}

// A view is a caller's part of one release.
type view struct {
	*release
	surface *index.Surface
}

// Session starts a session. It fails if the bundle lacks the caller's route or one of its roles.
func (g *Guard) Session(caller index.Caller) (*Session, error) { return g.SessionIn("", caller) }

// SessionIn is [Guard.Session] for one of several sessions that go on with a conversation, which its records name.
func (g *Guard) SessionIn(conversation string, caller index.Caller) (*Session, error) {
	caller.Roles, caller.Scopes = slices.Clone(caller.Roles), slices.Clone(caller.Scopes)
	hasUser := strings.TrimSpace(caller.User) != ""
	s := &Session{
		guard: g, caller: caller, id: rand.Text(), conversation: term.Cut(conversation, longestLogged),
		rights: fmt.Sprintf("%q %q %q %q %t", caller.Route, caller.Roles, caller.Scopes, caller.Tenant, hasUser),
	}
	if _, err := s.look(); err != nil {
		return nil, err
	}
	return s, nil
}

// ID is what the session's records call it.
func (s *Session) ID() string { return s.id }

// Surface returns the tools that the caller may use now. It is another one after the bundle has been replaced.
func (s *Session) Surface() (*index.Surface, error) {
	v, err := s.look()
	return v.surface, err
}

func (s *Session) look() (view, error) {
	current := s.guard.release()
	surface, err := current.surface(s.caller, s.rights, s.guard.options.Warn)
	return view{current, surface}, err
}

// LogStart records how many tools the model was given at the start, and their cost in tokens.
func (s *Session) LogStart(tools, tokens int) error {
	v, err := s.look()
	if err != nil || !s.guard.IsLogging() {
		return err
	}
	record := Record{
		Event: Start, Tools: tools, Tokens: tokens, SurfaceTools: v.surface.Len(), SurfaceTokens: v.surface.Tokens(),
	}
	if model := v.bundle.TokenModel(); model != "o200k" {
		record.TokenModel = model
	}
	if err := s.write(record); err != nil {
		return fmt.Errorf("cannot write the audit log: %w", err)
	}
	return nil
}

// LogEvent records a search or a load. Give it to an active set as [index.ActiveOptions.OnEvent].
func (s *Session) LogEvent(event index.Event) {
	isBookkeeping := event.Cause == index.LoadPinned || event.Cause == index.LoadResumed
	if isBookkeeping || !s.guard.IsLogging() {
		return
	}
	record := Record{
		Event: Load, Outcome: OK, Latency: milliseconds(event.Duration), Tokens: event.Tokens, Cause: event.Cause,
		Query: term.Cut(event.Query, longestLogged), Results: event.Results, Tool: term.Cut(event.ID, longestLogged),
	}
	if event.Kind == index.EventSearch {
		record.Event = Search
	}
	switch {
	case errors.Is(event.Err, index.ErrUnknownTool):
		record.Outcome = UnknownTool
	case event.Err != nil:
		record.Outcome = Failed
	}
	s.log(record)
}

// Task is how a piece of work with an agent went, as its program judges.
type Task struct {
	Succeeded bool `json:"succeeded"`
	// Tokens is what the model's provider counted, or 0 if that is not known.
	Tokens int `json:"tokens,omitzero"`
	// Eager says that the model was given every tool at the start, for comparing with lazy loading.
	Eager bool `json:"eager,omitzero"`
}

// LogTask records a task, for `toolcrib stats`.
func (s *Session) LogTask(task Task) { s.log(Record{Event: Reported, Task: &task}) }

// Deny logs a call that the program has refused before it got as far as [Session.Check], and returns its verdict.
func (s *Session) Deny(tool string, refusal *Refusal) *Verdict {
	s.LogRefusal(tool, refusal.Outcome)
	v := &Verdict{Decision: Deny, Reason: refusal.Reason, Outcome: refusal.Outcome, session: s}
	v.finished.Store(true)
	return v
}

// LogRefusal records a call that the program refused before it got as far as [Session.Check].
func (s *Session) LogRefusal(tool string, outcome Outcome) {
	s.log(Record{Event: Ended, Tool: term.Cut(tool, longestLogged), Call: s.calls.Add(1), Outcome: outcome})
}

func (s *Session) write(record Record) error {
	g := s.guard
	record.Version, record.Time = LogVersion, time.Now().UTC()
	record.Session, record.Conversation, record.Caller = s.id, s.conversation, s.caller
	record.Digest = cmp.Or(record.Digest, g.current.Load().bundle.Digest())
	err := g.options.Log.write(record)
	// A call is denied if its "send" record cannot be written, so nobody is to hear that it was sent.
	if g.options.OnRecord != nil && (err == nil || record.Event != Sent) {
		g.options.OnRecord(record)
	}
	return err
}

// log writes a record whose loss stops nothing.
func (s *Session) log(record Record) {
	if err := s.write(record); err != nil {
		s.guard.options.Warn("cannot write the audit log: %v", err)
	}
}
