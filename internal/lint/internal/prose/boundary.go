package prose

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
)

// Occasion returns the first sentence that says when to use a tool, in lower case, or "".
func Occasion(description string) string {
	heading := false
	for sentence := range sentence.All(strings.ToLower(description)) {
		if heading {
			return sentence
		}
		if !occasionCues.OccursIn(sentence) {
			continue
		}
		heading = strings.HasSuffix(strings.TrimRight(sentence, "*"), ":") || strings.HasSuffix(sentence, "：")
		if !heading {
			return sentence
		}
	}
	return ""
}

// StatesBoundary reports whether a description says when to use its tool, or what the tool does not do.
func StatesBoundary(description string) bool {
	return Occasion(description) != "" ||
		boundaryCues.OccursIn(strings.ToLower(description))
}

// OnlyLikens reports whether a text names a tool only to say that its own is like it, which does not help to choose.
func OnlyLikens(text string, tool Identifier) bool {
	before := strings.ToLower(text[max(tool.Start-contextBytes, 0):tool.Start])
	after, _, _ := strings.Cut(text[tool.End:min(tool.End+contextBytes, len(text))], ".")
	return likenessCues.OccursIn(before[strings.LastIndex(before, ". ")+1:]) &&
		strings.Trim(after, quoteMarks+")。") == "" && !strings.Contains(strings.ToLower(text), "prefer")
}

// Seen returns as much of a description as a model can be counted on to see.
func Seen(t *catalog.Tool) string {
	const mostBytes = 16 << 10
	return t.Description[:min(len(t.Description), mostBytes)]
}

// IsRetired reports whether a tool's owner, title or description says that it should no longer be chosen.
func IsRetired(t *catalog.Tool) bool {
	return t.Governance.Deprecated.Notice != "" || IsDeprecated(t.Title) || IsDeprecated(Seen(t))
}

// IsDeprecated reports whether a text says that its own tool should no longer be used.
// A tool that finds deprecated things, or has a deprecated parameter, says no such thing.
func IsDeprecated(text string) bool {
	if shoutedDeprecations.OccursIn(text) {
		return true
	}
	if !deprecationStems.OccursIn(text) {
		return false
	}
	text = strings.ToLower(text)
	return strings.HasPrefix(strings.TrimLeft(text, " \n*[(@_"), "deprecated") ||
		deprecationNotices.OccursIn(text)
}
