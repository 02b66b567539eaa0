package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// withStatements judges a tool that runs the caller's query. That can do anything, unless something says that it only
// reads.
func (r *clues) withStatements(acts []reading.Act) []reading.Act {
	d := &r.Description
	p := &r.parameters
	main := r.Name.Main
	isOpen := func() bool {
		return p.statement.Node != nil || opensQueries(r.Source.Name) ||
			d.Lead != nil && opensQueries(r.firstSentence())
	}
	isQuery := main != nil && main.Verb.Base == "query" && (d.Lead.Runs() || isOpen())
	passesOn := !main.SurelyReads() && (d.Lead.Runs() || p.statement.Required && main == nil)
	if !isQuery && !main.Runs() && !passesOn {
		return acts
	}
	statement := cmp.Or(d.Statement, p.statementText.Statement)
	claimsHarmless := cmp.Or(d.Harmless, p.statementText.Harmless) != ""
	switch {
	case statement != nil && !claimsHarmless:
		return append(acts, *statement)
	case !isOpen():
	case claimsHarmless || d.Selects || p.statementText.Selects:
		claim := reading.Evidence{Where: reading.InDescription, Quote: cmp.Or(d.Harmless, "SELECT")}
		if d.Harmless == "" && !d.Selects {
			claim = parameterAct(p.statement, p.statement.Description(), firm).Evidence
		}
		acts = slices.DeleteFunc(acts, func(a reading.Act) bool { return a.Runs() })
		return append(acts, reading.Act{Effect: read, Firm: true, Evidence: claim})
	default:
		// "Run a SQL query" does not promise a SELECT.
		for i := range acts {
			if acts[i].Reads() {
				acts[i].Effect, acts[i].Firm = write, false
			}
		}
		r.runsAnything = true
	}
	return acts
}

// opensQueries reports whether a text speaks of statements that could write: those of a language that can, or any at
// all.
func opensQueries(text string) bool {
	unbounded := false
	for word := range words.All(strings.ReplaceAll(text, "QL", "ql")) {
		word = words.Singular(word)
		switch {
		case lexicon.Is(word, lexicon.ReadingLanguage):
			return false
		case strings.HasSuffix(word, "ql") && word != "nosql", queryLanguages.Has(word):
			return true
		case unboundedWords.Has(word):
			unbounded = true
		case unbounded && programNouns.Has(word):
			return true
		}
	}
	return false
}

// sendsRequests reports whether the tool makes the HTTP request that its arguments describe.
// Under list_requests a method is a filter, and under create_monitor it is stored.
func (r *clues) sendsRequests() bool {
	main, p := r.Name.Main, &r.parameters
	stores := main.SurelyChanges() && main.ByVerb() && !passingVerbs.Has(main.Verb.Base)
	namesWhatItReads := r.Name.Many || r.Name.Facet != "" || r.Name.Information != ""
	looksUp := main.SurelyReads() && (namesWhatItReads || !p.http && !p.hasBody)
	return (p.http || p.anyMethod.Node != nil && p.address.Node != nil) && !stores && !looksUp
}

// withRequests adds the change that a tool can make if the caller may give it any HTTP method.
func (r *clues) withRequests(acts []reading.Act) []reading.Act {
	if r.parameters.http || !r.sendsRequests() || r.Description.Harmless != "" {
		return acts
	}
	r.runsAnything = true
	return append(acts, *parameterAct(r.parameters.anyMethod, "", weak))
}

// methodMix finds a safe and an unsafe method among those that a tool sends.
func (r *clues) methodMix() *Mix {
	p := &r.parameters
	if !p.http {
		if r.Description.Harmless != "" {
			return nil
		}
		return &Mix{Read: "GET", Change: "POST", Does: "writes", Node: p.anyMethod.Node}
	}
	reads := first(p.choices, func(a *reading.Act) bool { return readingMethods.Has(strings.ToUpper(a.Quote)) })
	changes := gravest(p.choices, weak)
	switch {
	case reads == nil || changes == nil:
		return nil
	case changes.Effect == destructive:
		return &Mix{Read: reads.Quote, Change: changes.Quote, Does: "deletes", Node: changes.Node}
	}
	return &Mix{Read: reads.Quote, Change: changes.Quote, Does: "writes", Node: changes.Node}
}

var (
	commandKeys       = lexicon.ListNamed("command-keys")
	anyCommand        = lexicon.ListNamed("any-command")
	restrictedCommand = lexicon.ListNamed("restricted-command")
)

// runsAnyCommand reports whether the tool is there to run a shell command of the caller's, with no stated limit.
func (r *clues) runsAnyCommand() bool {
	program := r.parameters.program
	if program == nil || !commandKeys.Has(words.Key(program.Parameter)) || r.Description.Harmless != "" {
		return false
	}
	if !r.Name.Main.Runs() && !r.Description.Lead.Runs() {
		return false
	}
	said := strings.ToLower(r.Source.Name + " " + r.firstSentence() + " " + program.Quote)
	return anyCommand.OccursIn(said) && !restrictedCommand.OccursIn(strings.ToLower(r.Source.Description))
}
