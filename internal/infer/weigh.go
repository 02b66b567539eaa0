package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/catalog"
)

// A reading gathers what the three parts of a tool say, so that each can be checked against the others.
type reading struct {
	vocabulary
	tool        *catalog.Tool
	name        nameReading
	description descriptionReading
	parameters  parameterReading
}

// weigh decides the effect. The gravest firm change wins; then a firm read; then whatever weak evidence there is.
func (r *reading) weigh() Inference {
	acts := slices.Concat(r.nameActs(), r.descriptionActs(), r.choices())
	if r.runsQueries() {
		acts = r.queryActs(acts)
	}
	if change := gravest(acts, firm); change != nil {
		found := conclude(change)
		found.Hidden = r.hides(change)
		found.Transient = change.transient
		if change.effect == destructive {
			found.Mix = r.mix()
			found.Erases = change.verb == nil || change.verb.Class != ClassStop && (change.verb.lasting || listed("drop truncate", change.verb.Base))
		}
		return found
	}
	firmRead := first(acts, func(a *act) bool { return a.reads() && a.firm })
	if program := r.parameters.program; program != nil && !(r.name.main.reads() && r.name.main.firm) && r.description.harmless == "" {
		return conclude(program)
	}
	if trigger := r.parameters.trigger; trigger != nil {
		found := conclude(trigger)
		found.Optional = r.parameters.optional
		return found
	}
	if firmRead != nil && !r.leadsWithChange() {
		found := conclude(firmRead)
		found.Firm = gravest(acts, weak) == nil
		return found
	}
	return r.guess(acts)
}

// guess is for tools with no firm evidence.
func (r *reading) guess(acts []act) Inference {
	main, lead := r.name.main, r.description.lead
	candidates := []*act{gravest(acts, weak), r.parameters.hint, first(acts, (*act).reads)}
	switch {
	case r.description.harmless != "":
		return Inference{Effect: read, Evidence: Evidence{Where: inDescription, Quote: r.description.harmless}}
	case lead.reads() && lead.verb.Class != ClassRun && !main.changes() && r.parameters.hint == nil:
		candidates[0] = lead
	}
	for _, a := range candidates {
		if a != nil {
			return Inference{Effect: a.effect, Evidence: a.Evidence}
		}
	}
	if r.name.information != "" {
		return Inference{Effect: read, Evidence: Evidence{Where: inName, Quote: r.name.information}}
	}
	if r.description.information != "" {
		return Inference{Effect: read, Evidence: Evidence{Where: inDescription, Quote: r.description.information}}
	}
	return Inference{Effect: unknown}
}

func conclude(a *act) Inference {
	return Inference{Effect: a.effect, Firm: a.firm, Evidence: a.Evidence}
}

// leadsWithChange reports whether name and description both open with a change, however weakly.
func (r *reading) leadsWithChange() bool {
	return r.description.lead.changes() && r.name.main.changes() && r.description.harmless == "" && !r.onlyReadChoices()
}

// nameActs returns the name's acts, as far as the description bears them out.
func (r *reading) nameActs() []act {
	if r.name.main == nil {
		return nil
	}
	main, lead := *r.name.main, r.description.lead
	deletes := r.name.opens && main.effect == destructive
	switch {
	case !main.changes() || deletes:
	case r.onlyReadChoices():
		return r.name.others
	case lead.reads() && (lead.firm && (lead.verb.Base != "return" || main.verb.mostlyNoun) || lead.byObject):
		// The name's verb is a noun or is loosely used: deploy_status, run_report.
		if !r.name.opens || r.name.information != "" || main.verb.Effect == unknown || lead.verb.Class == ClassCompute || lead.byObject && lead.verb.Class != ClassRun || r.description.harmless != "" {
			return r.name.others
		}
	case r.description.harmless != "" && !(lead.changes() && lead.verb.Effect != unknown):
		main.firm = false
	case main.verb.Effect == unknown && !main.byObject && lead != nil && lead.byObject:
		main.firm = main.firm && lead.firm
	case lead.changes() && (lead.firm || !r.description.late) && main.verb.Effect != unknown && lead.verb.Effect != unknown && !main.byObject && !lead.byObject:
		// Two doubtful verbs that agree leave no doubt: git_commit, "Records changes".
		main.firm = true
	}
	return append([]act{main}, r.name.others...)
}

// descriptionActs returns the description's acts, as far as the name bears them out.
func (r *reading) descriptionActs() []act {
	d, main := &r.description, r.name.main
	var acts []act
	if d.lead != nil {
		acts = append(acts, *d.lead)
	}
	acts = append(acts, d.others...)
	nameReads := main.reads() && main.firm
	for i := range acts {
		a := &acts[i]
		switch {
		case !a.changes():
			// What a tool returns says little of what else it does.
			a.firm = a.firm && i == 0 && d.lead != nil && (a.verb.Base != "return" || !main.changes())
		case main.reads() && main.verb.Effect == unknown && a.verb.Class == ClassCreate && !a.lasts():
			// Under generate_chart, "Creates a chart" means no more than the name does.
			a.effect, a.firm = read, false
		case nameReads && !a.lasts() && (main.verb.Effect == read || !a.byObject), a.verb.Effect == unknown && r.onlyReadChoices():
			a.firm = false
		case d.harmless != "" && (a.verb.Effect == unknown || i > 0):
			a.firm = false
		case a.effect == destructive && main.changes() && (i > 0 || main.effect == write && main.firm && main.verb.Effect == write) && !(a.verb.lasting && a.verb.Class == ClassDelete || a.verb.Base == "overwrite"):
			// "Move a card and remove it from its list" loses nothing.
			a.effect = write
		}
	}
	return acts
}

// queryActs judges a tool that runs the caller's SQL. That can do anything, unless something says that it only selects.
func (r *reading) queryActs(acts []act) []act {
	d, p := &r.description, &r.parameters
	statement := cmp.Or(d.statement, p.sqlText.statement)
	readsOnly := cmp.Or(d.harmless, p.sqlText.harmless) != ""
	isSQL := r.name.sql || p.sql != nil || d.lead != nil && strings.Contains(d.lead.Quote, "SQL")
	switch {
	case statement != nil && !readsOnly:
		return append(acts, *statement)
	case !isSQL:
	case readsOnly || d.selects || p.sqlText.selects:
		claim := Evidence{Where: inDescription, Quote: cmp.Or(d.harmless, "SELECT")}
		if d.harmless == "" && !d.selects {
			claim = parameterAct(p.sql, p.sql.Get("description").Str(), firm).Evidence
		}
		acts = slices.DeleteFunc(acts, func(a act) bool { return a.verb != nil && a.verb.Class == ClassRun })
		return append(acts, act{effect: read, firm: true, Evidence: claim})
	default:
		for i := range acts {
			if acts[i].reads() && acts[i].verb != nil && acts[i].verb.Class == ClassRun && !(r.name.main.reads() && r.name.main.verb.Effect == read) {
				acts[i].effect, acts[i].firm = write, false
			}
		}
	}
	return acts
}

func (r *reading) runsQueries() bool {
	runs := func(a *act) bool { return a != nil && (a.verb.Class == ClassRun || a.verb.Base == "query") }
	return runs(r.name.main) || runs(r.description.lead) && !(r.name.main.reads() && r.name.main.firm)
}

// choices returns what a selector chooses between. Under a name such as list_events it is a filter, and chooses nothing.
func (r *reading) choices() []act {
	main, lead := r.name.main, r.description.lead
	if main.reads() && main.firm && !(r.parameters.http && listed("fetch query", main.verb.Base)) {
		return nil
	}
	choices := slices.Clone(r.parameters.choices)
	for i := range choices {
		if choices[i].reads() && r.parameters.unread || main == nil && lead.reads() && lead.firm && len(r.description.others) == 0 && choices[i].changes() {
			choices[i].firm = false
		}
	}
	return choices
}

func (r *reading) onlyReadChoices() bool {
	p := &r.parameters
	return len(p.choices) > 1 && !p.unread && first(p.choices, (*act).changes) == nil && (r.name.main == nil || r.name.main.verb.Effect == unknown)
}

// mix finds a read and a deletion among a selector's choices or, failing those, in a list of the tool's operations.
func (r *reading) mix() *Mix {
	choices, d := r.choices(), &r.description
	if len(choices) == 0 && d.lead != nil && (r.name.main == nil || r.name.main.verb.Effect == unknown) {
		choices = slices.DeleteFunc(append([]act{*d.lead}, d.others...), func(a act) bool { return !a.inList })
		for i := range choices {
			choices[i].Quote = choices[i].verb.Base
		}
	}
	deletes := first(choices, func(a *act) bool { return a.effect == destructive && a.verb.Class == ClassDelete })
	reads := first(choices, func(a *act) bool { return a.reads() && a.verb.Effect == read })
	if deletes == nil || reads == nil || r.parameters.http {
		return nil
	}
	return &Mix{Read: reads.Quote, Delete: deletes.Quote, Node: deletes.Node}
}

// action is the name's verb, unless the description shows that word to be a noun.
func (r *reading) action() string {
	main, lead := r.name.main, r.description.lead
	switch {
	case main != nil && (lead == nil || !main.verb.Noun || main.verb.Base == lead.verb.Base || main.changes() == lead.changes() && !main.verb.mostlyNoun):
		return main.verb.Base
	case lead != nil && listed("return provide give access", lead.verb.Base):
		return "get"
	case lead != nil:
		return lead.verb.Base
	}
	return ""
}

// gravest returns the first destructive act, or else the first write, among those that are at least as firm as asked.
func gravest(acts []act, mustBeFirm bool) *act {
	var found *act
	for i := range acts {
		if a := &acts[i]; a.changes() && (a.firm || !mustBeFirm) && (found == nil || gravity(a) > gravity(found)) {
			found = a
		}
	}
	return found
}

// gravity also ranks "set" above "manage", as it makes the better evidence.
func gravity(a *act) int {
	if a.verb != nil && a.verb.Base == "manage" {
		return 0
	}
	return a.effect.Danger()
}

func first(acts []act, matches func(*act) bool) *act {
	for i := range acts {
		if matches(&acts[i]) {
			return &acts[i]
		}
	}
	return nil
}
