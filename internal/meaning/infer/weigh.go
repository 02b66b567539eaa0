package infer

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

const (
	firm = true
	weak = false
)

// clues gathers what the three parts of a tool say, so that each can be checked against the others.
type clues struct {
	*reading.Tool
	parameters parameterReading
	// runsAnything says that the caller writes the query or request, and nothing restricts it.
	runsAnything bool
}

func (r *clues) firstSentence() string { return sentence.First(r.Source.Description) }

// weigh decides the effect. The gravest firm change wins; then a firm read; then whatever weak evidence there is.
func (r *clues) weigh() Inference {
	acts := r.withRequests(r.withStatements(slices.Concat(r.nameActs(), r.descriptionActs(), r.choices())))
	if r.parameters.partial && r.listsOnlyReads() && !r.Name.Main.SurelyReads() {
		// "Manage" shows no change where every action that is described reads, though there may be others.
		for i := range acts {
			acts[i].Firm = acts[i].Firm && acts[i].Verb != nil && acts[i].Verb.Base != "manage" && !acts[i].Reads()
		}
	}
	if change := gravest(acts, firm); change != nil {
		found := conclude(change)
		if change.Effect == write && change.Where == reading.InDescription && !r.Name.Main.SurelyChanges() &&
			r.isFormula() {
			found.Firm = false
		}
		// A tool that takes nothing and says that it is read-only most likely returns a guide to the act in its name.
		if change.Effect == write && r.Description.Harmless != "" && len(r.Source.Parameters()) == 0 {
			found.Firm = false
		}
		found.Hidden = r.hides(change)
		found.Chosen = first(r.choices(), (*reading.Act).Changes) != nil
		found.Transient = change.Transient || change.Effect == write && r.Description.OfSession
		found.Mix = r.mix()
		if change.Effect == destructive {
			found.Erases = change.Erases() || erasingVerbs.Has(change.Verb.Base)
		}
		return found
	}
	firmRead := first(acts, (*reading.Act).SurelyReads)
	program := r.parameters.program
	if program != nil && !r.Name.Main.SurelyReads() && r.Description.Harmless == "" {
		return conclude(program)
	}
	trigger := r.parameters.trigger
	if trigger != nil {
		found := conclude(trigger)
		found.Optional = r.parameters.optional
		return found
	}
	if change := gravest(acts, weak); r.runsAnything && change != nil {
		return conclude(change)
	}
	if firmRead != nil && !r.leadsWithChange() {
		found := conclude(firmRead)
		found.Firm = gravest(acts, weak) == nil && !r.Description.PassiveChange && !r.mayConsume()
		return found
	}
	return r.guess(acts)
}

var (
	consumingWords = lexicon.ListNamed("consuming-words")
	queues         = lexicon.ListNamed("queues")
)

// mayConsume reports whether a read speaks of a queue's consumers or of taking its messages, which moves the reader's
// place in the queue.
func (r *clues) mayConsume() bool {
	if r.Name.Action == "list" {
		return false
	}
	takesMessages := r.Name.Head == "message"
	for word := range lexicon.Words(r.Source.Name + " " + r.firstSentence()) {
		if consumingWords.Has(word) || takesMessages && queues.Has(word) {
			return true
		}
	}
	return false
}

// guess is for tools with no firm evidence.
func (r *clues) guess(acts []reading.Act) Inference {
	main, lead := r.Name.Main, r.Description.Lead
	candidates := []*reading.Act{gravest(acts, weak), r.parameters.hint, first(acts, (*reading.Act).Reads)}
	switch {
	case r.Description.Harmless != "":
		return Inference{
			Effect: read, Evidence: reading.Evidence{Where: reading.InDescription, Quote: r.Description.Harmless},
		}
	case lead.Reads() && !lead.Runs() && !main.Changes() && r.parameters.hint == nil:
		candidates[0] = lead
	}
	for _, a := range candidates {
		if a != nil {
			return Inference{Effect: a.Effect, Evidence: a.Evidence}
		}
	}
	if r.Name.Information != "" {
		return Inference{Effect: read, Evidence: reading.Evidence{Where: reading.InName, Quote: r.Name.Information}}
	}
	return r.guessByGrammar()
}

// guessByGrammar is for tools with no known verb. There are few ways to say "read" and many to say "change",
// so an unknown command is taken for a change, and a mere name of things for a read.
func (r *clues) guessByGrammar() Inference {
	d := &r.Description
	switch {
	case d.Command != "":
		return Inference{Effect: write, Evidence: reading.Evidence{Where: reading.InDescription, Quote: d.Command}}
	case d.Information != "":
		return Inference{Effect: read, Evidence: reading.Evidence{Where: reading.InDescription, Quote: d.Information}}
	case r.Name.Main == nil && r.Name.Many && d.FirstWord == r.Name.Words[len(r.Name.Words)-1]:
		return Inference{Effect: read, Evidence: reading.Evidence{Where: reading.InName, Quote: d.FirstWord}}
	}
	return Inference{Effect: unknown}
}

func conclude(a *reading.Act) Inference {
	return Inference{Effect: a.Effect, Firm: a.Firm, Evidence: a.Evidence}
}

// leadsWithChange reports whether name and description both open with a change, however weakly.
func (r *clues) leadsWithChange() bool {
	return r.Description.Lead.Changes() && r.Name.Main.Changes() && r.Description.Harmless == "" && !r.onlyReadChoices()
}

// nameActs returns the name's acts, as far as the description bears them out.
func (r *clues) nameActs() []reading.Act {
	if r.Name.Main == nil {
		return nil
	}
	main, lead := *r.Name.Main, r.Description.Lead
	deletes := r.Name.Opens && main.Effect == destructive && !previewNouns.Has(r.Name.Information)
	switch {
	case !main.Changes() || deletes:
	case r.onlyReadChoices():
		return r.Name.Others
	case lead.Reads() && (lead.Firm || lead.ByObject):
		isNoun := !r.Name.Opens || r.Name.Information != "" // deploy_status
		isLoose := main.Verb.Effect == unknown || lead.Verb.Class == lexicon.Compute ||
			lead.ByObject // add_totals, "Calculate…"
		if isNoun || isLoose {
			return r.Name.Others
		}
	case r.Description.Harmless != "" && (!lead.Changes() || lead.Runs()):
		main.Firm = false
	case main.Verb.Effect == unknown && lead != nil && lead.ByObject:
		main.Firm = lead.Firm
	case lead.Changes() && main.ByVerb():
		// Two doubtful verbs that agree leave no doubt: git_commit, "Records changes".
		main.Firm = true
	}
	return append([]reading.Act{main}, r.Name.Others...)
}

// descriptionActs returns the description's acts, as far as the name bears them out.
func (r *clues) descriptionActs() []reading.Act {
	d, main := &r.Description, r.Name.Main
	var acts []reading.Act
	if d.Lead != nil {
		acts = append(acts, *d.Lead)
	}
	acts = append(acts, d.Others...)
	// In mail_filter, "Create a filter", the name has no verb after all.
	nameReads := main.SurelyReads() && (!r.Name.EndsInNoun || !d.Lead.SurelyChanges() || d.Lead.Runs())
	generates := main.Reads() && main.Verb.Effect == unknown
	nameWrites := main.SurelyChanges() && main.Verb.Effect == write
	for i := range acts {
		a := &acts[i]
		switch {
		case !a.Changes():
			// What a tool returns says little of what else it does.
			a.Firm = a.Firm && i == 0 && (a.Verb.Base != "return" || !main.Changes())
		case generates && a.Verb.Class == lexicon.Create && !a.Lasts():
			// Under generate_chart, "Creates a chart" means no more than the name does. "Creates a project" may.
			a.Firm = false
			if speaksOfOutput(a.Quote) {
				a.Effect = read
			}
		case nameReads && !a.Lasts() && (main.Verb.Effect == read || !a.ByObject),
			a.Verb.Effect == unknown && (d.Harmless != "" || r.onlyReadChoices()):
			a.Firm = false
		case main.Changes() && main.ByObject && !main.Firm && main.Verb.Base == "hide" && i == 0 && !a.Erases():
			// Under hide_highlight, "Removes the highlight" only says again that an overlay is hidden.
			a.Effect, a.Firm = write, false
		case main.Changes() && (i > 0 || nameWrites) && !a.Erases():
			// "Move a card and remove it from its list" loses nothing.
			a.Effect = write
		}
	}
	return acts
}

// choices returns what a selector chooses between. Under a name such as list_events it is a filter, and chooses
// nothing.
func (r *clues) choices() []reading.Act {
	p := &r.parameters
	if p.http && !r.sendsRequests() {
		return nil
	}
	// A selector that every call sets, and that has a read of its own among its values, is no filter.
	switch {
	case p.http || !r.Name.Main.SurelyReads():
		return p.choices
	case r.Name.Many || !p.choosesReadToo:
		return nil
	}
	// Under a name that reads, "upload_plan" returns a plan.
	return slices.DeleteFunc(slices.Clone(p.choices), func(a reading.Act) bool { return speaksOfOutput(a.Quote) })
}

func (r *clues) onlyReadChoices() bool { return !r.parameters.partial && r.listsOnlyReads() }

func (r *clues) listsOnlyReads() bool {
	p := &r.parameters
	return len(p.choices) > 1 && !p.unread && first(p.choices, (*reading.Act).Changes) == nil
}

// mix finds a read and a change among a selector's choices or, failing those, in a list of the tool's operations.
func (r *clues) mix() *Mix {
	choices, d := r.choices(), &r.Description
	if len(choices) == 0 && d.Lead != nil && (r.Name.Main == nil || r.Name.Main.Verb.Effect == unknown) {
		choices = slices.DeleteFunc(append([]reading.Act{*d.Lead}, d.Others...), func(a reading.Act) bool {
			return !a.InList
		})
		for i := range choices {
			choices[i].Quote = choices[i].Verb.Base
		}
	}
	deletes := first(choices, func(a *reading.Act) bool {
		return a.Effect == destructive && a.Verb.Class == lexicon.Delete
	})
	reads := first(choices, func(a *reading.Act) bool { return a.Verb.Effect == read && !namesChange(a.Quote) })
	changes := first(choices, func(a *reading.Act) bool { return a.SurelyChanges() && !a.Transient })
	switch {
	case reads == nil:
		return nil
	case deletes != nil:
		return &Mix{Read: reads.Quote, Change: deletes.Quote, Does: "deletes", Node: deletes.Node}
	case changes != nil:
		return &Mix{Read: reads.Quote, Change: changes.Quote, Does: "writes", Mild: true, Node: changes.Node}
	}
	return nil
}

// namesChange reports whether a value such as "find_replace" has a verb of change in it.
func namesChange(value string) bool {
	return slices.ContainsFunc(words.Split(value), func(word string) bool {
		return lexicon.IsCommand(word) && lexicon.Of(word).Verb.Effect.Danger() > read.Danger()
	})
}

// gravest returns the first destructive act, or else the first write, among those that are at least as firm as asked.
func gravest(acts []reading.Act, mustBeFirm bool) *reading.Act {
	var found *reading.Act
	for i := range acts {
		a := &acts[i]
		if a.Changes() && (a.Firm || !mustBeFirm) && (found == nil || gravity(a) > gravity(found)) {
			found = a
		}
	}
	return found
}

// gravity also ranks "set" above "manage", as it makes the better evidence.
func gravity(a *reading.Act) int {
	if a.Verb != nil && a.Verb.Base == "manage" {
		return 0
	}
	return a.Effect.Danger()
}

func first(acts []reading.Act, matches func(*reading.Act) bool) *reading.Act {
	for i := range acts {
		if matches(&acts[i]) {
			return &acts[i]
		}
	}
	return nil
}

// speaksOfOutput reports whether a phrase names something that a tool would make only to put in its reply.
func speaksOfOutput(phrase string) bool {
	for word := range words.All(phrase) {
		if lexicon.Is(words.Singular(word), lexicon.Output) {
			return true
		}
	}
	return false
}
