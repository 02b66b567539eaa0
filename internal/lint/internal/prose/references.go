package prose

import (
	"iter"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// Sort is what the words round an identifier say that it is.
type Sort int

// The sorts.
const (
	// Mentioned is any identifier written as code, of which nothing is said.
	Mentioned Sort = iota
	// Used is told to be used, and could be a tool, a parameter or a value.
	Used
	// Tool is called one, or told to be called.
	Tool
	// Parameter is called one.
	Parameter
	// Documented has a line of its own under a heading such as "Args:".
	Documented
)

// Reference is an identifier that a text means as the name of something.
type Reference struct {
	Identifier
	Sort Sort
	// Elsewhere says that the words round a parameter give it to something else, such as another tool or a URL.
	Elsewhere bool
}

// Only this many bytes on either side of an identifier are read to tell its sort.
const contextBytes = 48

// references yields the identifiers of a text that are written as code, apart from those in samples of code, paths and
// addresses.
func references(text string) iter.Seq[Reference] {
	return func(yield func(Reference) bool) {
		fenced, arguments := false, argumentList{}
		for line := range strings.Lines(text) {
			if strings.Count(line, "```")%2 == 1 {
				fenced = !fenced
			}
			if fenced {
				continue
			}
			name, found := arguments.entry(line)
			if found && !yield(Reference{Identifier: Identifier{Text: name}, Sort: Documented}) {
				return
			}
			for id := range Identifiers(line) {
				if !id.Quoted && !id.IsCompound() || isPartOfMore(line, id) {
					continue
				}
				before := line[max(id.Start-contextBytes, 0):id.Start]
				after := line[id.End:min(id.End+contextBytes, len(line))]
				sort := sortOf(id, before, after)
				if !yield(Reference{id, sort, sort == Parameter && belongsElsewhere(before, after)}) {
					return
				}
			}
		}
	}
}

// isPartOfMore reports whether an identifier is a piece of a path, an address, a pattern, a member's name or a
// quoted value.
func isPartOfMore(line string, id Identifier) bool {
	rest := line[id.End:]
	followsMark := id.Start > 0 && strings.IndexByte("./$@{<%&?#\\", line[id.Start-1]) >= 0
	isAffix := strings.HasSuffix(id.Text, "_") || id.Text[0] == '_' || strings.HasPrefix(rest, "-*")
	opensMore := rest != "" && strings.IndexByte("/{<", rest[0]) >= 0
	hasMember := len(rest) > 1 && rest[0] == '.' && isWordByte(rest[1])
	// As in: sorted by 'open_time desc'.
	opensQuotedValue := id.Start > 0 && line[id.Start-1] == '\'' && strings.HasPrefix(rest, " ")
	return followsMark || isAffix || opensMore || hasMember || opensQuotedValue
}

const quoteMarks = "`'\"*“”「」 "

func sortOf(id Identifier, before, after string) Sort {
	before, article := strings.CutSuffix(strings.TrimRightFunc(before, isQuoteMark), " the")
	after = strings.TrimLeftFunc(strings.TrimPrefix(after, "()"), isQuoteMark)
	last, next := lastWord(before), firstWord(after)
	// A word with hyphens is prose, as in "a read-only tool", unless it is quoted or pointed at.
	code := id.Quoted || !strings.Contains(id.Text, "-")
	isCalledParameter := parameterWords.Has(next) || parameterWords.Has(last) ||
		strings.HasPrefix(after, "参数") || strings.HasSuffix(before, "参数")
	isToBeCalled := last == "call" || last == "calling" || last == "invoke" || strings.HasSuffix(before, "调用")
	sort := Mentioned
	switch {
	case id.Stressed && !id.IsCompound() && !parameterWords.Has(next):
		// In "the parameter **must** be set", bold is only stress.
	case code && isCalledParameter:
		sort = Parameter
	case last == "set" && next == "to" && !article && id.Quoted && id.IsCompound():
		sort = Parameter
	case next == "tool" && (code || article && usingWords.Has(last)), strings.HasPrefix(after, "工具"),
		strings.HasSuffix(before, "工具"),
		id.Quoted && last == "tool":
		return Tool
	case otherThings.Has(next) || strings.HasPrefix(after, "=") || strings.HasPrefix(after, ":"):
	case id.IsCompound() && code && isToBeCalled:
		sort = Tool
	case usingWords.Has(last) || strings.HasSuffix(before, "用") || strings.HasSuffix(before, "通过"):
		sort = Used
	}
	if sort != Mentioned && exampleLeadIns.OccursIn(before) {
		return Mentioned
	}
	return sort
}

func isQuoteMark(r rune) bool {
	return r == ' ' || r == '`' || r == '\'' || r == '"' || r == '*' || r == '“' || r == '”' || r == '「' || r == '」'
}

func firstWord(text string) string {
	end := 0
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	return strings.ToLower(text[:end])
}

func lastWord(text string) string {
	start := len(text)
	for start > 0 && isWordByte(text[start-1]) {
		start--
	}
	return strings.ToLower(text[start:])
}

func belongsElsewhere(before, after string) bool {
	// "Mail scheduled using the send_at parameter" was scheduled by another call.
	lead := strings.TrimSuffix(strings.TrimRightFunc(before, isQuoteMark), " the")
	return strings.HasSuffix(lead, "ed using") || strings.HasSuffix(lead, "ed with") ||
		othersAfter.OccursIn(after) ||
		othersBefore.OccursIn(before)
}

// An argumentList follows the lines of a docstring.
type argumentList struct {
	open bool
	// indent is that of the list's entries, or -1 before the first.
	indent int
}

// entry returns the name that a line documents, if it is an entry of a list of arguments.
func (l *argumentList) entry(line string) (string, bool) {
	text := strings.TrimSpace(line)
	if rest, found := strings.CutPrefix(text, ":param "); found {
		name, _, _ := strings.Cut(rest, ":")
		return name[strings.LastIndexByte(name, ' ')+1:], isPlainIdentifier(name[strings.LastIndexByte(name, ' ')+1:])
	}
	const longestHeading = 20
	if !l.open && len(text) > longestHeading {
		return "", false
	}
	heading := strings.Trim(text, "#*: ：")
	switch {
	case argumentHeadings.Has(heading):
		*l = argumentList{open: true, indent: -1}
		return "", false
	case heading == "", otherHeadings.Has(heading):
		l.open = l.open && text == "" && l.indent < 0
		return "", false
	}
	if !l.open {
		return "", false
	}
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	if l.indent < 0 {
		l.indent = indent
	}
	l.open = indent >= l.indent
	if indent != l.indent {
		return "", false
	}
	end := strings.IndexAny(text, ":(：（")
	name := strings.Trim(text[:max(end, 0)], "-*` ")
	return name, isPlainIdentifier(name) && !strings.HasPrefix(text, "*"+name) &&
		!strings.HasPrefix(text, "**kwargs") &&
		!strings.HasPrefix(text[end:], "://")
}

func isPlainIdentifier(name string) bool {
	return name != "" && isLower(name[0]) && !strings.ContainsFunc(name, func(r rune) bool {
		return r > '~' || !isWordByte(byte(r))
	})
}

// OpensWithVerb reports whether an identifier reads as a command, like get_order, once a prefix is passed over.
func OpensWithVerb(identifier string, prefix []string) bool {
	split := words.Split(identifier)
	if len(split) > len(prefix) && slices.Equal(split[:len(prefix)], prefix) && len(prefix) > 0 {
		return slices.ContainsFunc(split[len(prefix):], lexicon.IsCommand)
	}
	return len(split) > 1 && lexicon.IsCommand(split[0])
}
