package hosts

import "strings"

// Limit is one thing that a host does not take as it is.
type Limit struct {
	Check Check
	// Max is the most that a check of size allows.
	Max int
	// Characters is what a check of characters allows.
	Characters Characters
	// Words are the keywords that a check refuses or counts, or the formats that it allows.
	Words   []string
	Outcome Outcome
	// By names what has the outcome, if that is not the host itself but one of its SDKs.
	By     string
	Source Source
	// Inherited says that the limit comes from the host that this one extends.
	Inherited bool
}

// Outcome is what a host does about a tool that breaks a limit, worded to follow "they".
type Outcome string

// The outcomes.
const (
	RefusesRequest  Outcome = "refuse the whole request"
	DropsTool       Outcome = "drop the tool"
	DropsRest       Outcome = "drop the tools past the limit"
	CutsText        Outcome = "cut the text"
	CutsName        Outcome = "cut the name"
	HashesName      Outcome = "cut the name, adding a hash"
	StripsSchema    Outcome = "remove its descriptions, then its structure, until it fits"
	DeletesKeyword  Outcome = "delete the keyword"
	FlattensSchema  Outcome = "flatten the schema, dropping the tool if that fails"
	TruncatesSchema Outcome = "cut the schema short"
	SendsString     Outcome = "send the value as a string of JSON"
	LosesGrammar    Outcome = "fail the whole request, or answer without its grammar"
	RejectsServer   Outcome = "reject the submission"
	Discourages     Outcome = "advise against it"
)

// singular words the outcome to follow one host's name.
func (o Outcome) singular() string {
	return strings.Replace(strings.Replace(string(o), " ", "s ", 1), ", or answer ", ", or answers ", 1)
}

// refuses reports whether a tool is lost, not merely altered.
func (o Outcome) refuses() bool {
	return o == RefusesRequest || o == DropsTool || o == DropsRest || o == LosesGrammar || o == RejectsServer
}

// Basis is the kind of evidence for a limit.
type Basis string

// The kinds of evidence.
const (
	Specification Basis = "specification"
	VendorDocs    Basis = "vendor docs"
	VendorSource  Basis = "vendor source"
	BugReports    Basis = "bug reports"
	// Measured limits were found by running the program, and the end-to-end tests run it again.
	Measured Basis = "measured"
	Config   Basis = "config"
)

// Source says how a limit is known.
type Source struct {
	Basis Basis
	// Where is a URL, a file in a repository, or GitHub issues as owner/repo#N.
	Where string
	// Date is the month of the source or, if that is unknown, the month in which it was read.
	Date string
}

// Certain reports whether the host is documented to lose a tool that breaks the limit.
func (l *Limit) Certain() bool { return l.Outcome.refuses() && l.Source.Basis != BugReports }

// Characters is the punctuation that a name may hold beside ASCII letters and digits.
type Characters string

// Allow reports whether a name may hold r.
func (c Characters) Allow(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune(string(c), r)
}

// clean replaces each character that is not allowed with an underscore.
func (c Characters) clean(name string) string {
	return strings.Map(func(r rune) rune {
		if c.Allow(r) {
			return r
		}
		return '_'
	}, name)
}

// squeeze replaces each run of characters that are not allowed with one underscore.
func (c Characters) squeeze(name string) string {
	var squeezed strings.Builder
	inRun := false
	for _, r := range name {
		if c.Allow(r) {
			squeezed.WriteRune(r)
		} else if !inRun {
			squeezed.WriteByte('_')
		}
		inRun = !c.Allow(r)
	}
	return squeezed.String()
}

// String spells the characters as the inside of a character class.
func (c Characters) String() string { return "A-Za-z0-9" + string(c) }
