package confusable

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/naming"
)

// Likenesses of two opening sentences.
const (
	related = 0.35
	alike   = 0.6
	same    = 0.85
)

// A verdict says why two tools are confusable. The zero value says that they are not.
type verdict struct {
	kind Kind
	// parameter and value are how an umbrella does the other tool's job.
	parameter, value string
}

// judgePair compares two tools as equals.
func judgePair(a, b *profile) verdict {
	switch {
	case a.subject == b.subject && (a.action == b.action || actsAgree(a, b) && fit(a.args, b.args)):
		if synonyms(a, b) {
			return verdict{kind: Synonyms}
		}
	case viewsUnexplained(a, b):
		return verdict{kind: Views}
	case actsAgree(a, b):
		if sameJob(a, b) {
			return verdict{kind: SameJob}
		}
	case differentActsSaidAlike(a, b):
		return verdict{kind: Unexplained}
	}
	return verdict{}
}

// actsAgree reports whether two tools do one kind of thing. Verbs that only ask for an answer, such as get, look up
// and calculate, agree if the descriptions use one verb for both.
func actsAgree(a, b *profile) bool {
	if a.action == b.action {
		return a.action != ""
	}
	if a.action == "" || b.action == "" {
		return a.action+b.action == naming.Get && a.name.Head == b.name.Head
	}
	if makes(a.action) && makes(b.action) && a.name.Head == b.name.Head {
		return a.action != "open" && b.action != "open" || strings.Contains(a.lead.Text+b.lead.Text, "pen a new ")
	}
	if !asks(a.action) || !asks(b.action) {
		return false
	}
	return len(a.lead.Actions) > 0 && b.leadDoes(family(a.lead.Actions[0])) || looksUp(a, b) || looksUp(b, a) ||
		fetches(a.action) && fetches(b.action) && naming.Likeness(&a.lead, &b.lead) >= same
}

func makes(action string) bool {
	return action == naming.Create || action == "generate" || action == "open"
}

func fetches(action string) bool {
	return action == naming.Get || action == "scrape" || action == "extract"
}

func asks(action string) bool {
	switch action {
	case naming.Get, naming.Search, "analyze", "calculate", "check", "generate", "extract", "scrape", "run", "ask", "track", "determine", "predict":
		return true
	}
	return false
}

// looksUp reports whether finder, though it says "find" or "check", only gets what getter does, by the same arguments.
func looksUp(finder, getter *profile) bool {
	return getter.action == naming.Get && finder.name.Head == getter.name.Head && (finder.action == naming.Search || finder.name.Verb == "check" && finder.name.Head == "status") &&
		finder.requires == getter.requires && finder.requires != "" && len(finder.args) <= len(getter.args)+1
}

// synonyms judges two tools whose names have one action and the same objects.
func synonyms(a, b *profile) bool {
	likeness := naming.Likeness(&a.lead, &b.lead)
	switch {
	case a.action == "" && likeness < alike, namesContrast(a, b), choicesContrast(a, b), argumentsContrast(a, b, likeness):
		return false
	case a.lead.Text == "" || b.lead.Text == "":
		return true
	case leadsContrast(a, b, likeness):
		return false
	}
	// Either the descriptions or the arguments must bear the names out.
	return likeness >= relatedFor(a) && (a.name.Facet == b.name.Facet || overlap(a.args, b.args) > 0) ||
		fit(a.args, b.args) && overlap(a.args, b.args) > 0 && (a.requires != "" || likeness > 0 && !a.lead.Chinese)
}

// argumentsContrast reports whether what two tools require shows that a small difference in their names is meant.
func argumentsContrast(a, b *profile, likeness float64) bool {
	x, y := &a.name, &b.name
	if x.Narrowed != y.Narrowed || x.Plurals != y.Plurals && a.action != naming.Search && !x.Many {
		return a.requires != b.requires
	}
	// In orders_get and orders_list the plural is only a heading.
	if (x.Action == naming.List) != (y.Action == naming.List) {
		return a.requires != b.requires && (likeness < same || !fit(a.args, b.args))
	}
	// One adds a thing that exists to another, lists the lines of one thing, or takes data where the other takes a link.
	if (x.Verb == "add") != (y.Verb == "add") || (x.Many || a.action != naming.Get) && x.Facet != y.Facet {
		return !fit(a.args, b.args)
	}
	// Two verbs with different needs are two acts. One verb, or none, leaves the model nothing to go by.
	twoVerbs := x.Verb != y.Verb && x.VerbIsPlain() && y.VerbIsPlain() && !isPlain(a.action)
	return conflict(a.args, b.args) && (likeness < relatedFor(a) || twoVerbs && likeness < same)
}

// leadsContrast reports whether the descriptions of two tools with synonymous names show a real difference.
func leadsContrast(a, b *profile, likeness float64) bool {
	// To patch is to change a part, where its sibling replaces the whole.
	return (a.name.Verb == "patch") != (b.name.Verb == "patch") && likeness < 1 ||
		a.name.Facet != b.name.Facet && a.readsContent() != b.readsContent() ||
		leadsActApart(a, b) && likeness < alike ||
		a.saysAll() != b.saysAll() && a.action == naming.Delete ||
		explainsTag(a) && explainsTag(b)
}

// relatedFor allows for Chinese, where one changed word spoils more pairs of characters than it has.
func relatedFor(p *profile) float64 {
	if p.lead.Chinese {
		return 0.75 * related
	}
	return related
}

// explainsTag reports whether a number in the name is in the description too, and so means something.
func explainsTag(p *profile) bool {
	return slices.ContainsFunc(p.name.Puff, func(word string) bool { return naming.IsNumber(word) && strings.Contains(p.lead.Text, word) })
}

// namesContrast reports whether names with the same objects still differ in a way that a model can go by.
func namesContrast(a, b *profile) bool {
	return a.name.Many != b.name.Many && (a.action != naming.Search || b.action != naming.Search) || a.name.Head != b.name.Head || !slices.Equal(a.name.Also, b.name.Also) ||
		!slices.Equal(directions(a), directions(b)) || a.depth()*b.depth() < 0
}

// directions tell copy_to_disk from copy_from_disk.
func directions(p *profile) []string {
	var found []string
	for _, word := range p.name.Words {
		if word == "to" || word == "from" {
			found = append(found, word)
		}
	}
	return found
}

// depth is below zero for a name that promises less than its sibling, and above for one that promises more.
func (p *profile) depth() int {
	for _, word := range p.name.Words {
		switch word {
		case "basic", "simple", "quick", "fast", "overview":
			return -1
		case "advanced", "complex", "details", "detail", "extended", "comprehensive":
			return 1
		}
	}
	return 0
}

// choicesContrast reports whether two tools each choose among actions, and have none in common.
func choicesContrast(a, b *profile) bool {
	for _, own := range a.selectors {
		for _, other := range b.selectors {
			if own.ofActions && own.parameter == other.parameter && len(without(own.values, other.values)) == len(own.values) {
				return true
			}
		}
	}
	return false
}

// readsContent reports whether a tool returns a thing itself, as opposed to facts about it.
func (p *profile) readsContent() bool {
	return p.name.Facet == "" && p.name.Verb == "read" || p.actsOn("content")
}

func (p *profile) saysAll() bool { return slices.Contains(p.lead.Terms, "all") }

func (p *profile) saysSeveral() bool {
	return slices.ContainsFunc(p.lead.Terms, func(term string) bool {
		return term == "multiple" || term == "several" || term == "batch" || term == "bulk"
	})
}

// leadsActApart reports whether two descriptions open with verbs for different things.
func leadsActApart(a, b *profile) bool {
	if len(a.lead.Actions) == 0 || len(b.lead.Actions) == 0 {
		return false
	}
	first, second := family(a.lead.Actions[0]), family(b.lead.Actions[0])
	return !(asks(first) && asks(second)) && !(makes(first) && makes(second)) &&
		!slices.ContainsFunc(a.lead.Actions, func(action string) bool { return b.leadDoes(family(action)) })
}

func (p *profile) leadDoes(action string) bool {
	return slices.ContainsFunc(p.lead.Actions, func(own string) bool { return family(own) == action })
}

// sameJob judges two tools that do one kind of thing, and whose names differ in more than synonyms.
func sameJob(a, b *profile) bool {
	if areSiblings(a, b) || !fit(a.args, b.args) || overlap(a.args, b.args) < 0.5 || reordered(a, b) || choicesContrast(a, b) || differInNumber(a, b) {
		return false
	}
	onlyA, onlyB := a.unsaidBy(b), b.unsaidBy(a)
	if a.lead.Text == "" && b.lead.Text == "" {
		// With no descriptions, a word of the name tells nothing if it is only one of the arguments that both take.
		return len(a.args) > 1 && slices.Equal(a.args, b.args) && b.args.cover(onlyA) && a.args.cover(onlyB)
	}
	likeness := naming.Likeness(&a.lead, &b.lead)
	oneHead := a.name.Head == "" || b.name.Head == "" || a.actsOn(b.name.Head) || b.actsOn(a.name.Head) || naming.SameObject(&a.lead, &b.lead)
	switch {
	case len(onlyA)+len(onlyB) == 0 && a.claims(b) && b.claims(a) && !leadsActApart(a, b) && likeness >= related && a.requires != "":
		return true
	case leadsActApart(a, b), a.saysAll() != b.saysAll() && a.requires != b.requires:
		return false
	case len(onlyA)+len(onlyB) == 0:
		return likeness >= alike && (headsAgree(a, b) || a.actsOn(b.name.Head) && b.actsOn(a.name.Head)) && oneHead
	case writtenApart(a, b, onlyA, onlyB) && (likeness >= alike || !isPlain(a.action)):
		return true
	case fromOneTemplate(a, b) && len(onlyA) > 0 && len(onlyB) > 0, slices.ContainsFunc(onlyA, isQuantity), slices.ContainsFunc(onlyB, isQuantity):
		return false
	case !a.explainsAny(onlyA) && !b.explainsAny(onlyB):
		// A name's own word helps only if its description bears it out. A Chinese one may do so in words that we cannot match.
		return a.lead.Text == b.lead.Text || oneHead && (likeness == 1 || likeness >= same && !a.lead.Chinese && headsAgree(a, b))
	}
	return false
}

// areSiblings is a quick test for the commonest pair: one verb, and a head in each name that the other tool never mentions.
func areSiblings(a, b *profile) bool {
	return a.name.Verb == b.name.Verb && a.lead.Text != "" && a.name.Head != "" && b.name.Head != "" && !b.says(a.name.Head) && !a.says(b.name.Head)
}

// claims reports whether p's description makes the other's object its own, as "Get a page and its content" does get_page_content's.
func (p *profile) claims(other *profile) bool {
	return slices.Contains(p.lead.Heads, other.name.Head) || naming.SameObject(&p.lead, &other.lead) || other.name.Head == p.name.Head && p.name.Head != "" ||
		p.name.Head == "content" && slices.Contains(p.name.Objects, other.name.Head)
}

// writtenApart reports whether two tools look like two people's answers to one need: other words, the very same arguments,
// and descriptions that each get round to the other's subject. True siblings are made from one template.
func writtenApart(a, b *profile, onlyA, onlyB []string) bool {
	return a.action == b.action && a.name.Verb != b.name.Verb && a.name.Verb != "" && b.name.Verb != "" &&
		len(without(a.name.Objects, b.name.Objects)) == len(a.name.Objects) && a.requires != "" && slices.Equal(a.args, b.args) &&
		(a.describes(onlyB) || b.describes(onlyA))
}

// fromOneTemplate reports whether two names have the same verb and a word in common, like plot_bar_chart and plot_pie_chart.
func fromOneTemplate(a, b *profile) bool {
	return a.name.Verb == b.name.Verb || len(without(a.name.Objects, b.name.Objects)) < len(a.name.Objects)
}

// differInNumber reports whether one tool is for one thing and the other for many.
func differInNumber(a, b *profile) bool {
	if a.saysSeveral() != b.saysSeveral() && a.requires != b.requires {
		return true
	}
	if a.name.Head == "" || b.name.Head == "" || a.name.Many == b.name.Many {
		return false
	}
	return a.name.Head == b.name.Head || a.name.Action == naming.List || b.name.Action == naming.List
}

func (p *profile) explainsAny(nouns []string) bool {
	text := strings.ToLower(p.lead.Text)
	return slices.ContainsFunc(nouns, func(noun string) bool {
		const stem = 5
		return slices.Contains(p.lead.Terms, noun) || strings.Contains(text, noun[:min(len(noun), stem)])
	})
}

// describes reports whether the start of p's description has each of the nouns.
func (p *profile) describes(nouns []string) bool {
	const mostBytes = 400
	text := strings.ToLower(p.Description[:min(len(p.Description), mostBytes)])
	return !slices.ContainsFunc(nouns, func(noun string) bool { return !strings.Contains(text, noun) })
}

// reordered reports whether two names have the same objects in another order, like html_to_text and text_to_html.
func reordered(a, b *profile) bool {
	return a.subject != b.subject && within(a.name.Objects, b.name.Objects) && within(b.name.Objects, a.name.Objects) &&
		(a.name.Head != b.name.Head || len(directions(a))+len(directions(b)) > 0)
}

// headsAgree reports whether two descriptions act on one thing, as far as they say.
func headsAgree(a, b *profile) bool {
	if a.lead.Chinese || b.lead.Chinese {
		return a.name.Head == b.name.Head || naming.Likeness(&a.lead, &b.lead) >= same
	}
	return len(a.lead.Heads) == 0 || len(b.lead.Heads) == 0 || a.lead.Heads[0] == b.lead.Heads[0] ||
		a.name.Head == b.name.Head || a.name.Head == "" || b.name.Head == ""
}

func isQuantity(noun string) bool {
	switch noun {
	case "all", "batch", "bulk", "multiple", "multi", "many", "my", "me":
		return true
	}
	return false
}

// viewsUnexplained judges a pair like get_shop_info and get_shop_statistics. Such words do not say what comes back,
// so the pair is confusable if one description claims the other's word or says no more than its name.
func viewsUnexplained(a, b *profile) bool {
	if a.view == "" || b.view == "" || a.view == b.view || len(a.thing) == 0 || !slices.Equal(a.thing, b.thing) || conflict(a.args, b.args) ||
		overlap(a.args, b.args) < 0.5 && len(a.args) > 0 && len(b.args) > 0 {
		return false
	}
	claims := func(p *profile, view string) bool {
		return !naming.IsFacet(view) && slices.Contains(p.lead.Terms, view) || view == "detail" && strings.Contains(p.lead.Text, "detail") ||
			(p.view == "data" || p.view == "meta") && within(p.lead.Terms, nouns(p.name.Words)) ||
			view == "analysis" && slices.Contains(p.lead.Terms, "statistic")
	}
	return claims(a, b.view) || claims(b, a.view)
}

// readView splits the name of a tool that only reads into a thing and a loose word for a view of it.
func (p *profile) readView() (thing []string, view string) {
	if p.action != naming.Get && p.action != "analyze" && p.action != "" || p.name.Action == naming.List {
		return nil, ""
	}
	if view = naming.Noun(p.name.Facet); p.action == "analyze" {
		view = "analysis"
	}
	if view == "" && !slices.ContainsFunc(p.name.Objects, naming.IsAspect) {
		return nil, ""
	}
	for _, noun := range p.name.Objects {
		if naming.IsAspect(noun) {
			if view != "" && !naming.IsFacet(view) {
				thing = append(thing, view)
			}
			view = noun
		} else {
			thing = append(thing, noun)
		}
	}
	return thing, view
}

// differentActsSaidAlike judges a pair like request_refund and approve_refund, whose descriptions may fail to say how they differ.
func differentActsSaidAlike(a, b *profile) bool {
	if a.subject != b.subject || a.subject == "" || a.name.Action == "" || b.name.Action == "" || a.lead.Text == "" || b.lead.Text == "" ||
		naming.Opposite(a.action, b.action) || isPlain(a.action) && isPlain(b.action) || a.action == naming.Get || b.action == naming.Get ||
		conflict(a.args, b.args) {
		return false
	}
	return a.Description == b.Description || !a.statesOwnAct() && !b.statesOwnAct() && naming.Likeness(&a.lead, &b.lead) >= related
}

// isPlain reports whether an action is one of those that no model takes for another of them.
func isPlain(action string) bool {
	return action == naming.Get || action == naming.Search || action == naming.Create || action == naming.Update || action == naming.Delete
}

// statesOwnAct reports whether the description says what is done: in the name's verb, or in any that means something.
func (p *profile) statesOwnAct() bool {
	const stem = 5
	meaningful := func(action string) bool { return action != naming.Manage && action != p.name.Head }
	return slices.ContainsFunc(p.lead.Actions, meaningful) || len(p.lead.Actions) == 0 && (p.lead.Chinese || len(p.lead.Terms) > 3) ||
		strings.Contains(strings.ToLower(p.text()), p.name.Verb[:min(len(p.name.Verb), stem)])
}
