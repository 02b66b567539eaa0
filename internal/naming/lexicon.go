// Package naming reads a tool's name, and the first sentence of its description, as an action on an object.
// Synonyms, in English or Chinese, come out as one word, so that two tools can be compared by meaning.
package naming

import (
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/infer"
)

// The actions that other packages tell apart. Any other verb is an action under its own plain form.
const (
	Get    = "get"
	List   = "list"
	Search = "search"
	Create = "create"
	Update = "update"
	Delete = "delete"
	Manage = "manage"
)

// Each line holds verbs that a request could use for one another. The first stands for the rest.
// These are narrower than infer's classes: to append, to upload and to copy all create, but nobody confuses them.
const verbSynonyms = `get fetch retrieve read view show describe display obtain inspect take capture return provide give load see
list enumerate ls browse
search find query lookup look locate discover seek research
create add new insert make register
update edit modify change alter amend revise patch set adjust configure
delete remove del rm drop destroy erase discard
clear purge wipe flush
save write store put persist
send post dispatch
run execute exec invoke call trigger
start begin launch initiate
stop halt end
kill terminate
cancel abort
check verify validate
analyze analyse explore examine assess investigate
calculate calc compute
convert transform
copy duplicate clone
generate produce build
summarize summarise
recommend suggest
predict forecast
enable activate
disable deactivate
restart reboot
approve accept
reject decline deny
reply respond
book reserve
buy purchase
navigate goto visit
manage handle process perform do operate administer`

// Each line holds nouns that tools use for one another, in the singular.
const nounSynonyms = `repository repo
directory dir folder
document doc documentation
configuration config setting conf
database db
message msg
image img picture photo pic
statistic stat metric analytic
organization organisation org
application app
environment env
dependency dep
parameter param
variable var
email mail
customer client
specification spec
identifier id
price quote
movie film
task todo
place poi local nearby venue
employee staff
summary overview
url uri link
information info
authentication auth
transaction tx txn
history historical timeseries
website site
web internet online
page webpage
transcript subtitle caption transcription
stock ticker equity
chart plot
paper publication
record row
issue ticket
schema structure
trending popular hot
latest recent
related similar
command cmd
song track
company firm
recommendation suggestion`

// Each line holds two actions that undo or answer each other. Those made with un-, de- and dis- need no line.
const oppositeVerbs = `create delete
start stop
start kill
start cancel
open close
enable disable
approve reject
import export
upload download
push pull
push pop
buy sell
send receive
get save
get hide
login logout
encode decode
encrypt decrypt
compress extract
attach detach
increase decrease
increment decrement
promote demote
grant revoke
allow block
pause resume
join leave
deposit withdraw
merge split
undo redo
archive restore
backup restore
delete restore
book cancel`

// A sense is what a word means in a name.
type sense struct {
	action, noun string
}

var senses = sync.OnceValue(func() map[string]sense {
	all := make(map[string]sense, 256)
	eachSynonym(verbSynonyms, func(word, first string) { all[word] = sense{action: first} })
	eachSynonym(nounSynonyms, func(word, first string) { all[word] = sense{action: all[word].action, noun: first} })
	return all
})

func eachSynonym(table string, add func(word, first string)) {
	for line := range strings.Lines(table) {
		group := strings.Fields(line)
		for _, word := range group {
			add(word, group[0])
		}
	}
}

// How surely a word in a name is its verb.
const (
	notVerb = iota
	oftenNoun
	mostlyVerb
	onlyVerb
)

// actionOf returns the action that a word in its plain form can name, and how surely it does.
func actionOf(word string) (action string, sureness int) {
	verb, known := infer.LookupVerb(word)
	known = known && verb.Base == word
	action = senses()[word].action
	switch {
	case action == "" && !known:
		return "", notVerb
	case action == "":
		action = word
	}
	switch word {
	case "list", "search", "update", "set", "read", "patch", "put", "start", "stop", "clear", "open", "close", "download", "upload", "export", "import":
		return action, mostlyVerb
	case "new", "end", "view", "display", "query", "lookup", "research", "post", "store", "change", "process", "call", "run", "check", "build":
		return action, oftenNoun
	}
	if verb.Noun {
		return action, oftenNoun
	}
	return action, onlyVerb
}

// nounAction returns the action of a noun such as "getter", "validator" or "analysis".
func nounAction(word string) string {
	switch word {
	case "analysis", "assessment", "evaluation", "evaluator":
		return "analyze"
	case "validation", "verification":
		return "check"
	case "prediction", "forecasting", "forecaster":
		return "predict"
	case "conversion", "transformation":
		return "convert"
	case "calculation", "computation":
		return "calculate"
	case "manager", "management", "handler":
		return Manage
	case "generation":
		return "generate"
	case "monitoring":
		return "monitor"
	}
	stem, found := strings.CutSuffix(word, "er")
	if !found {
		stem, found = strings.CutSuffix(word, "or")
	}
	if !found || len(stem) < 4 {
		return ""
	}
	for _, base := range [...]string{stem, stem + "e", stem[:len(stem)-1], strings.TrimSuffix(stem, "i") + "y"} {
		if action, sureness := actionOf(base); sureness >= mostlyVerb || action == "check" {
			return action
		}
	}
	return ""
}

// Opposite reports whether one action undoes or answers the other.
func Opposite(a, b string) bool {
	for _, prefix := range [...]string{"un", "de", "dis"} {
		if a == prefix+b || b == prefix+a {
			return true
		}
	}
	const lines = "\n" + oppositeVerbs + "\n"
	return strings.Contains(lines, "\n"+a+" "+b+"\n") || strings.Contains(lines, "\n"+b+" "+a+"\n")
}

// Noun returns the singular word that stands for a lower-case word and its synonyms.
func Noun(word string) string {
	word = Singular(word)
	if noun := senses()[word].noun; noun != "" {
		return noun
	}
	return word
}

// Singular removes the ending of a plural or of a verb's third person. Unlike a stemmer, it keeps
// "reviewer" apart from "review" and "staged" from "stage", which in names are different things.
func Singular(word string) string {
	switch word {
	case "children":
		return "child"
	case "people":
		return "person"
	case "indices":
		return "index"
	case "analyses":
		return "analysis"
	case "statuses", "aliases":
		return word[:len(word)-2]
	case "ids", "apis", "uris", "menus", "skus", "cookies", "movies", "caches":
		return word[:len(word)-1]
	case "news", "series", "alias", "canvas", "https", "kubernetes", "postgres", "always", "does":
		return word
	}
	n := len(word)
	switch {
	case n < 4 || word[n-1] != 's' || word[n-2] == 's' || word[n-2] == 'u' || word[n-2] == 'i':
		return word
	case strings.HasSuffix(word, "ies"):
		return word[:n-3] + "y"
	case strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "shes"), strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "xes"):
		return word[:n-2]
	}
	return word[:n-1]
}

// isMass reports whether a noun's plural means no more than its singular: get_log and get_logs get the same.
func isMass(noun string) bool {
	return noun == "log" || noun == "statistic" || noun == "configuration" || noun == "content" || noun == "transcript" || noun == "detail"
}

// IsFacet reports whether a noun only says "what there is to know" about the noun before it.
func IsFacet(noun string) bool {
	switch noun {
	case "information", "detail", "data", "metadata", "meta", "profile":
		return true
	}
	return false
}

// IsAspect reports whether a noun is one of the loose words for a view of something, which only a description can tell apart.
func IsAspect(noun string) bool {
	return IsFacet(noun) || noun == "statistic" || noun == "summary" || noun == "analysis" || noun == "insight" || noun == "report"
}

// IsPuff reports whether a word praises a tool or dates it, and so does not say when to choose it.
func IsPuff(word string) bool {
	switch word {
	case "advanced", "complex", "simple", "basic", "smart", "quick", "fast", "enhanced", "improved", "better", "extended", "intelligent",
		"comprehensive", "generic", "general", "universal", "standard", "legacy", "old", "alt", "alternative", "pro", "plus", "ex", "mcp":
		return true
	}
	return IsVersion(word)
}

// isTag reports whether the last word of a name only numbers it, as in search_2 and search_b.
func isTag(word string) bool { return word == "a" || word == "b" || len(word) == 1 && IsNumber(word) }

// IsVersion reports whether a word is like "v2".
func IsVersion(word string) bool { return len(word) > 1 && word[0] == 'v' && IsNumber(word[1:]) }

// IsNumber reports whether a word is all digits.
func IsNumber(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r < '0' || r > '9' })
}

func isPreposition(word string) bool {
	switch word {
	case "to", "from", "in", "into", "on", "of", "for", "by", "with", "via", "as", "at", "about", "across", "within", "using", "between", "under", "near":
		return true
	}
	return false
}
