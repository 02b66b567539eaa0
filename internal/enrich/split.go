package enrich

import (
	"slices"
)

// A batch is some tools of one server, by their places in its list, and the tokens that they take in a prompt.
type batch struct {
	places []int
	tokens int
}

// limits is the most that one prompt asks about.
type limits struct{ tools, tokens int }

func (l limits) admit(a, b *batch) bool {
	return len(a.places)+len(b.places) <= l.tools && a.tokens+b.tokens <= l.tokens
}

func (b *batch) take(other *batch) {
	b.places = append(b.places, other.places...)
	b.tokens += other.tokens
	*other = batch{}
}

// split divides tools among prompts so that those most alike stay together. tokens holds the cost of each tool to ask
// about, by place. Taking one of the batches away leaves the others as they were, so answers can be read a few at a
// time.
func split(tokens map[int]int, nearest [][]link, most limits) []*batch {
	clusterOf := make([]*batch, len(nearest))
	for place, cost := range tokens {
		clusterOf[place] = &batch{places: []int{place}, tokens: cost}
	}
	links := slices.Concat(nearest...)
	slices.SortFunc(links, strongerFirst)
	for _, l := range links {
		a, b := clusterOf[l.from], clusterOf[l.to]
		if a == nil || b == nil || a == b || !most.admit(a, b) {
			continue
		}
		for _, place := range b.places {
			clusterOf[place] = a
		}
		a.take(b)
	}

	var batches []*batch
	for _, cluster := range clusterOf {
		if cluster == nil || len(cluster.places) == 0 {
			continue
		}
		i := slices.IndexFunc(batches, func(b *batch) bool { return most.admit(b, cluster) })
		if i < 0 {
			i = len(batches)
			batches = append(batches, &batch{})
		}
		batches[i].take(cluster)
	}
	for _, b := range batches {
		slices.Sort(b.places)
	}
	return batches
}
