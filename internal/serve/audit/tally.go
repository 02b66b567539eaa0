package audit

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/internal/base/term"
)

const mostLargeResults = 5

// A session is all the records of one conversation.
type session struct {
	// start is the record of what the model was given at first. A Toolbox writes a fuller one after its session's.
	start *guard.Record
	asked map[string]bool
	// foundBy gives the latest search that found each tool.
	foundBy map[string]*search
	// preloaded holds the tools that were loaded for the first message, and have not been called yet.
	preloaded map[string]bool
	// idle says that nothing has come of the latest search yet.
	idle bool
	// searching is when the first search since the last execution began.
	searching time.Time
	// sent holds the calls that have no outcome yet.
	sent map[callID]*guard.Record
}

type callID struct {
	session string
	number  int64
}

// A conversationID has the caller in it, since two callers' programs may choose the same ID.
type conversationID struct{ id, tenant, user string }

type search struct {
	record    *guard.Record
	ledToCall bool
}

type tally struct {
	Stats
	sessions                               map[conversationID]*session
	empty, largest                         map[string]int
	answered                               map[string]*Answered
	searchTimes, callTimes, executionTimes []float64
}

func newTally() *tally {
	t := &tally{
		sessions: map[conversationID]*session{}, answered: map[string]*Answered{},
		empty: map[string]int{}, largest: map[string]int{},
	}
	t.Calls.Outcomes = map[guard.Outcome]int{}
	t.History = map[string]index.Usage{}
	return t
}

func (t *tally) sessionOf(record *guard.Record) *session {
	id := conversationID{cmp.Or(record.Conversation, record.Session), record.Caller.Tenant, record.Caller.User}
	if t.sessions[id] == nil {
		t.sessions[id] = &session{
			asked: map[string]bool{}, preloaded: map[string]bool{},
			foundBy: map[string]*search{}, sent: map[callID]*guard.Record{},
		}
	}
	return t.sessions[id]
}

func (t *tally) add(record *guard.Record) {
	s := t.sessionOf(record)
	isPreload := record.Cause == index.LoadPreloaded
	switch {
	case record.Event == guard.Start:
		if model := cmp.Or(record.TokenModel, "o200k"); !slices.Contains(t.TokenModels, model) {
			t.TokenModels = append(t.TokenModels, model)
		}
		if s.start == nil || record.Tokens > s.start.Tokens {
			s.start = record
		}
	case record.Event == guard.Load && isPreload && record.Outcome == guard.OK:
		// Its cost is part of the start's.
		t.Preloads.Tools++
		s.preloaded[record.Tool] = true
	case isPreload:
	case record.Event == guard.Search:
		t.addSearch(s, record)
	case record.Event == guard.Load:
		t.LoadedTokens += record.Tokens
		// A search loads tools that it finds, which is no sign that the model wanted them.
		s.idle = s.idle && record.Cause == index.LoadFound
	case record.Event == guard.Sent:
		s.sent[callID{record.Session, record.Call}] = record
		t.addUse(s, record, record.Time)
	case record.Event == guard.Reported:
		t.addTask(record.Task)
	case record.Event == guard.Ended:
		t.addCall(s, record)
	}
}

func (t *tally) addSearch(s *session, record *guard.Record) {
	words := term.Unwrap(strings.ToLower(record.Query))
	t.Searches.Total++
	if s.searching.IsZero() && !record.Time.IsZero() {
		s.searching = beginning(record)
	}
	switch {
	case s.asked[words]:
		t.Searches.Repeated++
	case s.idle:
		t.Searches.Reworded++
	}
	if len(record.Results) == 0 {
		t.Searches.Empty++
		t.empty[words]++
	}
	s.asked[words], s.idle = true, true
	latest := &search{record: record}
	for _, id := range record.Results {
		s.foundBy[id] = latest
	}
	t.searchTimes = append(t.searchTimes, record.Latency)
}

func beginning(record *guard.Record) time.Time {
	return record.Time.Add(-time.Duration(record.Latency * float64(time.Millisecond)))
}

// addUse takes the model's attempt to call a tool. executed is zero if that was refused.
func (t *tally) addUse(s *session, record *guard.Record, executed time.Time) {
	s.idle = false
	if s.preloaded[record.Tool] {
		t.Preloads.Called++
		delete(s.preloaded, record.Tool)
	}
	found := s.foundBy[record.Tool]
	if found == nil {
		return
	}
	if !found.ledToCall {
		found.ledToCall = true
		t.Searches.LedToCall++
	}
	if !executed.IsZero() && !s.searching.IsZero() {
		t.executionTimes = append(t.executionTimes, float64(max(executed.Sub(s.searching).Microseconds(), 0))/1000)
		s.searching = time.Time{}
	}
}

func (t *tally) addTask(task *guard.Task) {
	if task == nil {
		return
	}
	tasks := &t.Tasks.Lazy
	if task.Eager {
		tasks = &t.Tasks.Eager
	}
	tasks.Total++
	if task.Succeeded {
		tasks.Succeeded++
	}
	if task.Tokens > 0 {
		tasks.Tokens += task.Tokens
		tasks.counted++
	}
}

func (t *tally) addCall(s *session, record *guard.Record) {
	t.Calls.Total++
	t.Calls.Outcomes[record.Outcome]++
	if record.ResultBytes > t.largest[record.Tool] {
		t.largest[record.Tool] = record.ResultBytes
	}
	failures := []guard.Outcome{guard.ToolError, guard.UpstreamRefused, guard.UpstreamError, guard.TimedOut}
	failed := slices.Contains(failures, record.Outcome)
	var executed time.Time
	if failed || record.Outcome == guard.OK {
		usage := t.History[record.Tool]
		usage.Calls++
		if failed {
			usage.Failures++
		}
		t.History[record.Tool] = usage
		executed = beginning(record)
	}
	call := callID{record.Session, record.Call}
	if s.sent[call] == nil {
		t.addUse(s, record, executed)
	}
	delete(s.sent, call)
	if record.Outcome == guard.OK || record.Outcome == guard.ToolError {
		t.callTimes = append(t.callTimes, record.Latency)
	}
	found := s.foundBy[record.Tool]
	if found == nil || record.Outcome != guard.OK {
		return
	}
	key := fmt.Sprintf("%q %q", found.record.Query, record.Caller)
	if t.answered[key] == nil {
		t.answered[key] = &Answered{Query: found.record.Query, Caller: record.Caller}
		t.Answered = append(t.Answered, t.answered[key])
	}
	if answered := t.answered[key]; !slices.Contains(answered.Expect, record.Tool) {
		answered.Expect = append(answered.Expect, record.Tool)
	}
}

func (t *tally) finish() *Stats {
	t.finishSessions()
	t.finishCalls()
	for _, tasks := range []*TaskStats{&t.Tasks.Lazy, &t.Tasks.Eager} {
		tasks.Tokens /= max(tasks.counted, 1)
	}
	t.ToExecution = percentiles(t.executionTimes)
	t.Searches.Latency = percentiles(t.searchTimes)
	for _, query := range largestFirst(t.empty) {
		t.EmptyQueries = append(t.EmptyQueries, EmptyQuery{query, t.empty[query]})
	}
	tools := largestFirst(t.largest)
	for _, tool := range tools[:min(len(tools), mostLargeResults)] {
		t.LargestResults = append(t.LargestResults, LargeResult{tool, t.largest[tool]})
	}
	return &t.Stats
}

func largestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(a, b))
	})
}

func (t *tally) finishSessions() {
	starts := 0
	for _, s := range t.sessions {
		// A rotated log can hold the rest of a session without its start.
		if s.start != nil {
			starts++
			t.StartTools += s.start.Tools
			t.StartTokens += s.start.Tokens
			t.SurfaceTokens += s.start.SurfaceTokens
		}
		for _, sent := range s.sent {
			if sent.Effect == index.EffectRead {
				t.Calls.Total++
				t.Calls.Unreported++
			} else {
				t.Calls.Unanswered++
			}
		}
	}
	t.Sessions = len(t.sessions)
	t.StartTools /= max(starts, 1)
	t.StartTokens /= max(starts, 1)
	t.SurfaceTokens /= max(starts, 1)
	t.LoadedTokens /= t.Sessions
}

func (t *tally) finishCalls() {
	calls := &t.Calls
	count := func(outcomes ...guard.Outcome) (total int) {
		for _, outcome := range outcomes {
			total += calls.Outcomes[outcome]
		}
		return total
	}
	calls.OK = count(guard.OK)
	calls.UnknownTools = count(guard.UnknownTool)
	calls.InvalidArguments = count(guard.InvalidArguments)
	calls.Refusals = count(guard.NotARead, guard.BrokenSchema, guard.Drift, guard.RateLimited, guard.Declined,
		guard.CannotAsk, guard.StaleApproval, guard.NotLogged, guard.Denied, guard.ApproverFailed, guard.StaleBundle,
		guard.StateUnavailable)
	calls.UpstreamRefusals = count(guard.ToolError, guard.UpstreamRefused)
	calls.UpstreamFailures = count(guard.UpstreamError, guard.TimedOut)
	calls.UpstreamErrors = calls.UpstreamRefusals + calls.UpstreamFailures
	calls.Latency = percentiles(t.callTimes)
}

func percentiles(times []float64) Latency {
	if len(times) == 0 {
		return Latency{}
	}
	slices.Sort(times)
	at := func(share float64) float64 { return times[int(math.Ceil(share*float64(len(times))))-1] }
	return Latency{at(0.50), at(0.95), at(0.99)}
}
