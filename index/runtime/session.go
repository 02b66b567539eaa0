package runtime

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
)

const stateVersion = 1

// SessionOptions starts a conversation.
type SessionOptions struct {
	// Caller comes from the program's own authentication, never from the model.
	Caller index.Caller
	// Conversation is the program's own ID for it, which ties its sessions together in the audit log.
	Conversation string
	// Request is the user's first message. The session starts with the best tools for it that need no approval.
	Request string
	// ActiveTokens is the most tokens of definitions to keep loaded. By default it is the route's, or else 25,000.
	ActiveTokens int
	// State is what [Session.Status] gave for an earlier session, to go on with it.
	State *State
}

// State is what a program saves of a session. It names no caller and grants nothing, so it need not be trusted.
type State struct {
	Version      int    `json:"version"`
	Conversation string `json:"conversation,omitempty"`
	// Loaded holds every tool that the model has been given, in order, and First how many it had at the start.
	Loaded []string `json:"loaded"`
	First  int      `json:"first"`
	// Suggested holds the other tools that matched the first message.
	Suggested []string `json:"suggested,omitzero"`
	// Recent holds those that have not been evicted, with the one that was used last at the end.
	Recent []string `json:"recent,omitzero"`
}

// Session is one caller's conversation. It holds nothing that needs closing.
type Session struct {
	runtime *Runtime
	checks  *guard.Session
	caller  index.Caller
	budget  int

	// mu guards the rest. It is not held during a check or a call, which may wait on others.
	mu    sync.Mutex
	state State
	// cached is weak, so that an idle session keeps no replaced bundle in memory. The state is enough to make it again.
	cached weak.Pointer[active]
	// matched holds what the search in hand has found.
	matched []string
	// owesStart says that the log does not know yet what the model was given at the start.
	owesStart bool
	// wasEager says that the model has been given every tool at once.
	wasEager bool
}

// An active is a session's active set for one bundle, loading as one style does.
type active struct {
	*index.ActiveSet
	surface *index.Surface
	style   Style
}

// Session starts a conversation. It fails if the bundle lacks the caller's route or one of its roles, or if the config
// restricts the caller more than the bundle does.
func (r *Runtime) Session(options SessionOptions) (*Session, error) {
	s, err := r.Admit(options)
	if err != nil {
		return nil, err
	}
	s.owesStart = options.State == nil
	err = s.with(Plain, func(set *active) error {
		if options.State != nil {
			return nil
		}
		if strings.TrimSpace(options.Request) != "" {
			found, err := set.Preload(options.Request)
			if err != nil {
				return err
			}
			for _, match := range found.Matches {
				if match.Definition == nil {
					s.state.Suggested = append(s.state.Suggested, strings.Clone(match.ID))
				}
			}
		}
		s.state.First = len(s.state.Loaded)
		return s.checks.LogStart(s.state.First, set.Tokens())
	})
	return s, err
}

// Admit is [Runtime.Session] for a program that keeps its own active sets. It loads nothing and logs no start.
func (r *Runtime) Admit(options SessionOptions) (*Session, error) {
	if options.ActiveTokens < 0 {
		return nil, errors.New("the budget of active tokens is negative")
	}
	saved, err := checkState(options.State)
	if err != nil {
		return nil, err
	}
	saved.Conversation = cmp.Or(options.Conversation, saved.Conversation)
	caller := options.Caller
	caller.Roles, caller.Scopes = slices.Clone(caller.Roles), slices.Clone(caller.Scopes)
	checks, err := r.guard.SessionIn(saved.Conversation, caller)
	if err != nil {
		return nil, err
	}
	surface, err := checks.Surface()
	if err != nil {
		return nil, err
	}
	if err := r.settings().checkSurface(r.Bundle(), caller, surface); err != nil {
		return nil, err
	}
	saved.Conversation = cmp.Or(saved.Conversation, checks.ID())
	return &Session{runtime: r, checks: checks, caller: caller, budget: options.ActiveTokens, state: saved}, nil
}

// checkState returns a copy of a saved state, or a new one for nil.
func checkState(saved *State) (State, error) {
	if saved == nil {
		return State{Version: stateVersion}, nil
	}
	if saved.Version != stateVersion || saved.First < 0 || saved.First > len(saved.Loaded) {
		return State{}, errors.New("the state is not one that this release of toolcrib saved")
	}
	copied := saved.clone()
	if copied.Recent == nil {
		copied.Recent = slices.Clone(copied.Loaded)
	}
	copied.Recent = slices.DeleteFunc(
		copied.Recent,
		func(id string) bool { return !slices.Contains(copied.Loaded, id) },
	)
	return copied, nil
}

func (s State) clone() State {
	s.Loaded, s.Recent, s.Suggested = slices.Clone(s.Loaded), slices.Clone(s.Recent), slices.Clone(s.Suggested)
	return s
}

// Guard returns the session's own part of the guard, which has its surface and its log.
func (s *Session) Guard() *guard.Session { return s.checks }

// ActiveOptions returns what all of the session's active sets have in common.
func (s *Session) ActiveOptions() index.ActiveOptions {
	return index.ActiveOptions{
		Budget:  s.budget,
		OnEvent: s.checks.LogEvent,
		History: func() map[string]index.Usage { return s.runtime.options.History },
		// Reading a definition needs nobody's approval: the call does.
		Approve: func(context.Context, index.Card) (bool, error) { return true, nil },
	}
}

// with runs work on the active set, which is made again with the same tools if the style or the bundle has changed.
func (s *Session) with(style Style, work func(*active) error) error {
	surface, err := s.checks.Surface()
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	set := s.cached.Value()
	if set == nil || set.surface != surface || set.style != style {
		if set, err = s.restore(surface, style); err != nil {
			return err
		}
		s.cached = weak.Make(set)
	}
	s.matched = nil
	return work(set)
}

func (s *Session) restore(surface *index.Surface, style Style) (*active, error) {
	recent := slices.Clone(s.state.Recent)
	options := s.ActiveOptions()
	options.Resume = recent
	options.Inline, options.LoadMatches, options.LoadLikely = style == Fixed, style.isNative(), style != forProgram
	options.OnEvent = s.note
	set, err := surface.NewActiveSet(options)
	return &active{set, surface, style}, err
}

// note keeps the state in step with the active set.
func (s *Session) note(event index.Event) {
	s.checks.LogEvent(event)
	for _, id := range event.Results {
		s.matched = append(s.matched, strings.Clone(id))
		s.markUsed(id)
	}
	if len(event.Evicted) > 0 {
		s.state.Recent = slices.DeleteFunc(
			s.state.Recent,
			func(id string) bool { return slices.Contains(event.Evicted, id) },
		)
	}
	if event.Kind != index.EventLoad || event.Err != nil || event.Cause == index.LoadResumed {
		return
	}
	// An ID is a slice of all the bundle's cards, which it would keep in memory.
	id := strings.Clone(event.ID)
	if !slices.Contains(s.state.Loaded, id) {
		s.state.Loaded = append(s.state.Loaded, id)
	}
	if !s.markUsed(id) {
		s.state.Recent = append(s.state.Recent, id)
	}
}

// markUsed moves a tool to the end of the recent ones, and reports whether it was among them.
func (s *Session) markUsed(id string) bool {
	i := slices.Index(s.state.Recent, id)
	if i >= 0 {
		kept := s.state.Recent[i]
		s.state.Recent = append(slices.Delete(s.state.Recent, i, i+1), kept)
	}
	return i >= 0
}

// touch notes that the model has called a tool.
func (s *Session) touch(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.markUsed(id)
	if set := s.cached.Value(); set != nil {
		set.Touch(id)
	}
}

// activeIDs returns the active tools in the order in which the model first got them.
func (s *Session) activeIDs(set *active) []string {
	return slices.DeleteFunc(slices.Clone(s.state.Loaded), func(id string) bool { return !set.Has(id) })
}

// Search finds tools, and loads the reads among them.
func (s *Session) Search(query string, options index.SearchOptions) (found index.Found, err error) {
	err = s.with(forProgram, func(set *active) error {
		found, err = set.Search(query, options)
		return err
	})
	return found, err
}

// Load makes a tool active, by its ID or alias. That does not allow any call of it.
func (s *Session) Load(ctx context.Context, tool string) (definition index.Definition, err error) {
	err = s.with(forProgram, func(set *active) error {
		if card, err := set.surface.Resolve(tool); err == nil {
			tool = card.ID
		}
		definition, err = set.Load(ctx, tool)
		return err
	})
	return definition, err
}

// Status is what a session has loaded.
type Status struct {
	// Active holds the IDs of the active tools, and Tokens their cost, which is never more than the Budget.
	Active []string `json:"active"`
	Tokens int      `json:"tokens"`
	Budget int      `json:"budget"`
	// State is what [SessionOptions.State] takes.
	State State `json:"state"`
}

// Status returns what is loaded now.
func (s *Session) Status() (status Status, err error) {
	err = s.with(forProgram, func(set *active) error {
		status = Status{Active: s.activeIDs(set), Tokens: set.Tokens(), Budget: set.Budget(), State: s.state.clone()}
		return nil
	})
	return status, err
}

// Report logs whether the task succeeded, and the tokens that the model's provider counted, for `toolcrib stats`.
func (s *Session) Report(succeeded bool, tokens int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.checks.LogTask(guard.Task{Succeeded: succeeded, Tokens: max(tokens, 0), Eager: s.wasEager})
}
