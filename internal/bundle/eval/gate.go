package eval

import (
	"fmt"

	"github.com/toolcrib/toolcrib/internal/base/term"
)

// Thresholds are the worst figures that pass. A nil one is not checked.
type Thresholds struct {
	MinRecall, MinNDCG, MinMRR, MinDoubted, MaxEmpty, MaxTokens *float64
}

// Failures says which thresholds the result misses.
func (t Thresholds) Failures(r *Result) []string {
	var failures []string
	atLeast := func(name string, figure float64, least *float64) {
		if least != nil && figure < *least {
			failures = append(failures,
				fmt.Sprintf("%s is %.4g%%, below the threshold of %.4g%%", name, 100*figure, 100**least))
		}
	}
	atLeast(fmt.Sprintf("recall@%d", r.K), r.Metrics.Recall, t.MinRecall)
	atLeast("nDCG@10", r.Metrics.NDCG, t.MinNDCG)
	atLeast("MRR", r.Metrics.MRR, t.MinMRR)
	if r.Unanswerable > 0 {
		atLeast("the share of queries that expect nothing and are doubted", r.Doubted, t.MinDoubted)
	}
	if t.MaxEmpty != nil && r.Metrics.Empty > *t.MaxEmpty {
		failures = append(failures, fmt.Sprintf("%.4g%% of answers are empty, above the threshold of %.4g%%",
			100*r.Metrics.Empty, 100**t.MaxEmpty))
	}
	if t.MaxTokens != nil && r.Metrics.Tokens > *t.MaxTokens {
		failures = append(failures, fmt.Sprintf("a query loads %.1f tokens, above the threshold of %s",
			r.Metrics.Tokens, term.Number(int(*t.MaxTokens))))
	}
	return failures
}
