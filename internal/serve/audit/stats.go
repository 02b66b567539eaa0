// Package audit reads figures from an audit log.
package audit

import (
	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
)

// Figures is what some records say about how well lazy loading works.
type Figures struct {
	// Sessions counts those that go on with one conversation as one.
	Sessions int `json:"sessions"`
	// TokenModels names the ways in which the sessions counted tokens. There are several if the config changed.
	TokenModels []string `json:"token_models"`
	// These four are means over the sessions. Loaded is what searches and loads added after the start.
	StartTools    int `json:"start_tools"`
	StartTokens   int `json:"start_tokens"`
	LoadedTokens  int `json:"loaded_tokens"`
	SurfaceTokens int `json:"surface_tokens"`

	Searches SearchStats  `json:"searches"`
	Preloads PreloadStats `json:"preloads"`
	Calls    CallStats    `json:"calls"`
	// ToExecution is the time from the first search since the last call, to the sending of a call that a search found.
	ToExecution Latency `json:"search_to_execution_ms"`
	Tasks       struct {
		Lazy  TaskStats `json:"lazy"`
		Eager TaskStats `json:"eager"`
	} `json:"tasks"`
}

// PreloadStats counts the tools that were loaded for a user's first message, which the model did not search for.
type PreloadStats struct {
	Tools  int `json:"tools"`
	Called int `json:"called"`
}

// LargeResult is the largest result of one tool.
type LargeResult struct {
	Tool  string `json:"tool"`
	Bytes int    `json:"bytes"`
}

// TaskStats counts the tasks that programs reported.
type TaskStats struct {
	Total     int `json:"total"`
	Succeeded int `json:"succeeded"`
	// Tokens is the mean over the tasks that gave theirs.
	Tokens  int `json:"mean_tokens"`
	counted int
}

// Stats is all that a log says.
type Stats struct {
	Figures
	// By holds the figures of each group, by split. Records that lack the value are under "".
	By map[string]map[string]*Figures `json:"by,omitempty"`
	// EmptyQueries holds the queries that found nothing, commonest first.
	EmptyQueries []EmptyQuery `json:"empty_queries"`
	// LargestResults holds the tools whose results were largest, largest first.
	LargestResults []LargeResult `json:"largest_results"`
	// DamagedLines holds the numbers of the lines that are not records.
	DamagedLines []int `json:"damaged_lines"`
	// Answered holds each distinct search that led to a successful call, as a line of a queries file.
	Answered []*Answered `json:"-"`
	// History holds how the calls that were sent fared, by tool.
	History map[string]index.Usage `json:"-"`
}

// SearchStats counts searches.
type SearchStats struct {
	Total int `json:"total"`
	// LedToCall counts those that were the latest to have found a tool when it was called.
	LedToCall int `json:"led_to_call"`
	Empty     int `json:"empty"`
	// Repeated counts those whose words the session had searched for already.
	Repeated int `json:"repeated"`
	// Reworded counts the others that followed a search with no call or load between them.
	Reworded int     `json:"reworded"`
	Latency  Latency `json:"latency_ms"`
}

// CallStats counts calls.
type CallStats struct {
	Total            int `json:"total"`
	OK               int `json:"ok"`
	UnknownTools     int `json:"unknown_tools"`
	InvalidArguments int `json:"invalid_arguments"`
	Refusals         int `json:"refusals"`
	// UpstreamErrors is the sum of the next two: the server said no, or it gave no usable answer.
	UpstreamErrors   int `json:"upstream_errors"`
	UpstreamRefusals int `json:"upstream_refusals"`
	UpstreamFailures int `json:"upstream_failures"`
	// Unreported counts the reads that a program was allowed, and whose outcome it did not give.
	Unreported int `json:"unreported"`
	// Unanswered counts the writes that were sent and have no outcome in the log.
	Unanswered int                   `json:"unanswered"`
	Outcomes   map[guard.Outcome]int `json:"outcomes"`
	// Latency covers the calls that the upstream server answered.
	Latency Latency `json:"latency_ms"`
}

// Latency holds percentiles by nearest rank, in milliseconds.
type Latency struct {
	P50 float64 `json:"p50"`
	P95 float64 `json:"p95"`
	P99 float64 `json:"p99"`
}

// EmptyQuery is a query that found nothing.
type EmptyQuery struct {
	Query string `json:"query"`
	Count int    `json:"count"`
}

// Answered is a query with the tools that were then called with success.
type Answered struct {
	Query  string   `json:"query"`
	Expect []string `json:"expect"`
	index.Caller
}
