package index

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// mostSteps bounds the searches that one request makes.
const mostSteps = 8

// stepBreak matches where a step may start: after the end of a sentence, a comma or a word of sequence.
var stepBreak = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`(?i)(?:[.!?;,:)]\s+|[\n。；！？，、]\s*|\s(?:and|then|finally|afterwards|after that),?\s|然后|接着|之后|最后|并且|并|再)` +
			`(?:(?:and|then|also|next|finally|first|please|afterwards|after that),` +
			`?\s|\d[.)]\s|[-*]\s|然后|接着|最后|并且|并|再|请)*`)
})

// stepsOf returns the steps of a request that has several, such as "find the order, refund it and tell the customer".
// A step starts with a verb and has more to it, so a list of things, or of verbs for one thing, stays whole.
func stepsOf(request string) (steps []string) {
	if len(request) < len("get a, get b") {
		return nil
	}
	start := 0
	for _, at := range stepBreak().FindAllStringIndex(request, 16*mostSteps) {
		step := request[start:at[0]]
		if len(steps)+1 < mostSteps && isMoreThanAVerb(step) && startsWithVerb(request[at[1]:]) {
			steps, start = append(steps, step), at[1]
		}
	}
	if len(steps) == 0 || !isMoreThanAVerb(request[start:]) {
		return nil
	}
	return append(steps, request[start:])
}

func isMoreThanAVerb(text string) bool {
	all := words.Split(text)
	return len(all) > 1 || len(all) == 1 && words.IsRun(all[0]) && len(all[0]) > len("查询")
}

func startsWithVerb(text string) bool {
	for word := range lexicon.Words(strings.ToValidUTF8(text[:min(len(text), 32)], "")) {
		entry := lexicon.Of(word)
		return entry.Verb != nil && entry.Form == lexicon.Plain || entry.Is(lexicon.Coverb)
	}
	return false
}

// withSteps makes room among the first few results for the best tool of each step, if that fits it well.
func (r *search) withSteps(best []candidate, fit Fit, steps []string) ([]candidate, Fit, error) {
	var leaders []candidate
	for _, step := range steps {
		options := r.options
		options.Limit = 1
		part, err := r.surface.newSearch(step, options)
		if err != nil {
			return nil, fit, err
		}
		found := part.best()
		if len(found) > 0 && part.fit(found[0].place) == FitGood {
			leaders = append(leaders, found[0])
		}
		// An explanation reads the scores later.
		if !options.Explain {
			part.text.query.Release()
		}
	}
	wellMet := len(leaders)
	isLeader := func(c candidate) bool {
		return slices.ContainsFunc(leaders, func(l candidate) bool { return l.place == c.place })
	}
	spare := min(r.options.Limit, max(DefaultLimit, len(steps))) - len(inOrder(leaders))
	var first []candidate
	for _, c := range best {
		if isLeader(c) || r.named[c.place] > 0 {
			first = append(first, c)
		} else if spare--; spare >= 0 {
			first = append(first, c)
		}
	}
	// No one tool covers the whole request, so its fit is that of its steps.
	if wellMet == len(steps) {
		fit = FitGood
	} else if wellMet > 0 && fit == FitNone {
		fit = FitWeak
	}
	return inOrder(slices.Concat(first, leaders, best)), fit, nil
}

// inOrder drops repeats, and lowers each score to that of the one before, since scores of several searches do not
// compare.
func inOrder(all []candidate) (kept []candidate) {
	seen := map[int]bool{}
	for _, c := range all {
		if seen[c.place] {
			continue
		}
		if len(kept) > 0 {
			c.score = min(c.score, kept[len(kept)-1].score)
		}
		kept, seen[c.place] = append(kept, c), true
	}
	return kept
}
