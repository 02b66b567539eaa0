package eval

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/term"
)

// depth is how far down nDCG and MRR look.
const depth = 10

// Options are the choices of one run.
type Options struct {
	// K is the number of results that a runtime shows; index.DefaultLimit if it is 0.
	K int
	// Progress may be nil.
	Progress *term.Progress
}

// Result is how a bundle did on a list of queries.
type Result struct {
	K         int  `json:"k"`
	ByMeaning bool `json:"by_meaning"`
	// Metrics are over the queries that expect a tool. Unanswerable counts the rest, and Doubted is the share of those
	// whose fit is not good.
	Metrics      Metrics   `json:"metrics"`
	Unanswerable int       `json:"unanswerable"`
	Doubted      float64   `json:"doubted"`
	Queries      []Outcome `json:"queries"`
}

// Metrics are one query's figures, or their means. All but Tokens run from 0 to 1.
type Metrics struct {
	// Recall is the share of the expected tools that are in the top K.
	Recall float64 `json:"recall"`
	NDCG   float64 `json:"ndcg"`
	// MRR is 1 over the rank of the first expected tool.
	MRR   float64 `json:"mrr"`
	Empty float64 `json:"empty"`
	// Tokens is the cost of the definitions of the top K.
	Tokens float64 `json:"tokens"`
}

// Outcome is how one query did.
type Outcome struct {
	Query  string       `json:"query"`
	Line   int          `json:"line,omitzero"`
	Caller index.Caller `json:"caller,omitzero"`
	Fit    index.Fit    `json:"fit"`
	// Results are IDs, best first, ten deep or K if that is more.
	Results  []string   `json:"results"`
	Expected []Expected `json:"expected"`
	// Miss is true unless every expected tool is in the top K or, if none is expected, the fit is not good.
	Miss bool `json:"miss"`
	Metrics
}

// Expected is where an expected tool came.
type Expected struct {
	Tool string `json:"tool"`
	// Rank counts from 1, and is 0 for a tool that is not among the results.
	Rank int `json:"rank"`
	// Absent is "missing" for a tool that is not in the bundle, and "hidden" for one that the caller may not use.
	Absent string `json:"absent,omitempty"`
}

// Within reports whether the tool is in the top k.
func (e Expected) Within(k int) bool { return 0 < e.Rank && e.Rank <= k }

// Run searches for each query. The outcomes are in the queries' order.
func Run(bundle *index.Bundle, queries []Query, options Options) (*Result, error) {
	return run(bundle, queries, options, false)
}

// run with lenient set takes a caller that the bundle does not know to see nothing.
func run(bundle *index.Bundle, queries []Query, options Options, lenient bool) (*Result, error) {
	result := &Result{K: cmp.Or(options.K, index.DefaultLimit), Queries: make([]Outcome, len(queries))}
	options.Progress.Step("searching", len(queries))
	inBundle := idsByName(bundle.Unrestricted())
	for _, group := range groupByCaller(queries) {
		first := queries[group[0]]
		surface, err := surfaceFor(bundle, first.Caller)
		switch {
		case err != nil && lenient:
			continue
		case errors.Is(err, index.ErrRouteRequired):
			return nil, fmt.Errorf("%v: with a role, scope or tenant, %w", first.At, err)
		case err != nil:
			return nil, fmt.Errorf("%v: %w", first.At, err)
		}
		errs := make([]error, len(group))
		byMeaning := make([]bool, len(group))
		parallel.For(len(group), func(i int) {
			query := queries[group[i]]
			answer, err := surface.Search(query.Text, index.SearchOptions{Limit: max(depth, result.K)})
			outcome := judge(query, answer, result.K)
			outcome.markAbsent(inBundle, surface)
			result.Queries[group[i]] = outcome
			byMeaning[i] = answer.ByMeaning
			errs[i] = err
			options.Progress.Add(1)
		})
		if err := cmp.Or(errs...); err != nil {
			return nil, err
		}
		result.ByMeaning = byMeaning[0]
	}
	result.summarize()
	return result, nil
}

// groupByCaller returns the numbers of the queries that share a surface, so that only one is held at a time.
func groupByCaller(queries []Query) [][]int {
	var groups [][]int
	groupOf := map[string]int{}
	for i, query := range queries {
		key := fmt.Sprintf("%q", query.Caller)
		if _, seen := groupOf[key]; !seen {
			groupOf[key], groups = len(groups), append(groups, nil)
		}
		groups[groupOf[key]] = append(groups[groupOf[key]], i)
	}
	return groups
}

// idsByName maps each ID and each name to the IDs that it stands for.
func idsByName(surface *index.Surface) map[string][]string {
	ids := make(map[string][]string, 2*surface.Len())
	for _, card := range surface.Cards() {
		ids[card.ID], ids[card.Name()] = append(ids[card.ID], card.ID), append(ids[card.Name()], card.ID)
	}
	return ids
}

func judge(query Query, answer index.Answer, k int) Outcome {
	results := answer.Results
	o := Outcome{
		Fit: answer.Fit, Query: query.Text, Line: query.At.Line, Caller: query.Caller,
		Results: make([]string, len(results)),
	}
	for i, result := range results {
		o.Results[i] = result.ID
		if i < k {
			o.Tokens += float64(result.Tokens)
		}
	}
	if len(results) == 0 {
		o.Empty = 1
	}
	if len(query.Expect) == 0 {
		o.Miss = answer.Fit == index.FitGood
		return o
	}
	gain := func(rank int) float64 { return 1 / math.Log2(float64(rank+1)) }
	ideal, found := 0.0, 0
	var counted []int // a result that two entries name gains once
	for i, tool := range query.Expect {
		rank := 1 + slices.IndexFunc(o.Results, func(id string) bool {
			_, name, _ := strings.Cut(id, "/")
			return tool == id || tool == name
		})
		expected := Expected{Tool: tool, Rank: rank}
		o.Expected = append(o.Expected, expected)
		if expected.Within(k) {
			found++
		}
		if expected.Within(depth) && !slices.Contains(counted, rank) {
			o.NDCG = o.NDCG + gain(rank)
			o.MRR = max(o.MRR, 1/float64(rank))
			counted = append(counted, rank)
		}
		if i < depth {
			ideal += gain(i + 1)
		}
	}
	o.NDCG = round(o.NDCG / ideal)
	o.Recall = float64(found) / float64(len(query.Expect))
	o.Miss = found < len(query.Expect)
	return o
}

func (o *Outcome) markAbsent(inBundle map[string][]string, surface *index.Surface) {
	visible := func(id string) bool {
		_, err := surface.Card(id)
		return err == nil
	}
	for i, expected := range o.Expected {
		ids := inBundle[expected.Tool]
		if len(ids) == 0 {
			o.Expected[i].Absent = "missing"
		} else if !slices.ContainsFunc(ids, visible) {
			o.Expected[i].Absent = "hidden"
		}
	}
}

func (r *Result) summarize() {
	var answerable []Outcome
	for _, o := range r.Queries {
		if o.ExpectsNothing() {
			r.Unanswerable++
			if !o.Miss {
				r.Doubted++
			}
		} else {
			answerable = append(answerable, o)
		}
	}
	r.Metrics = mean(answerable)
	r.Doubted = round(r.Doubted / float64(max(r.Unanswerable, 1)))
}

// ExpectsNothing reports whether the query says that no tool fits. One that was not run does not.
func (o *Outcome) ExpectsNothing() bool { return len(o.Expected) == 0 && o.Fit != "" }

func mean(outcomes []Outcome) Metrics {
	var sum Metrics
	for _, o := range outcomes {
		sum = Metrics{
			sum.Recall + o.Recall, sum.NDCG + o.NDCG, sum.MRR + o.MRR, sum.Empty + o.Empty, sum.Tokens + o.Tokens,
		}
	}
	n := float64(max(len(outcomes), 1))
	return Metrics{
		round(sum.Recall / n), round(sum.NDCG / n), round(sum.MRR / n), round(sum.Empty / n), round(sum.Tokens / n),
	}
}

// round drops the error of summing, so that 9 of 10 meets a threshold of 0.9.
func round(figure float64) float64 { return math.Round(figure*1e9) / 1e9 }
