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
		if firstOf(sentence, "use this when", "use this for", "use this if", "use this only", "use this tool when", "use this tool for",
			"use this tool if", "use this tool only", "use it when", "use it for", "use it if", "use it only", "use it before", "use it after",
			"use when", "use for ", "use if ", "use only", "use after", "use before", "when to use", "best for", "useful when", "only use",
			"only when", "only for", "when you ", "when the user",
			"时使用", "时调用", "时，使用", "时，调用", "适用于", "适合", "使用场景", "适用场景", "仅用于", "仅当", "時使用", "適用於") == "" {
			continue
		}
		if heading = strings.HasSuffix(strings.TrimRight(sentence, "*"), ":") || strings.HasSuffix(sentence, "："); !heading {
			return sentence
		}
	}
	return ""
}

// StatesBoundary reports whether a description says when to use its tool, or what the tool does not do.
func StatesBoundary(description string) bool {
	return Occasion(description) != "" ||
		firstOf(strings.ToLower(description), "use this ", "use it ", "call this ", "useful for", "instead", "rather than", "unlike ",
			"not for ", "does not ", "doesn't ", "do not use", "don't use", "cannot ", "never ", "only ", "prefer ", ", use ", "; use ",
			"请使用", "请改用", "请用", "而不是", "不要用", "不支持", "不会", "不能", "不适用", "不包", "仅", "只能", "只返回", "請使用") != ""
}

// OnlyLikens reports whether a text names a tool only to say that its own is like it, which does not help to choose.
func OnlyLikens(text string, tool Identifier) bool {
	before := strings.ToLower(text[max(tool.Start-contextBytes, 0):tool.Start])
	after, _, _ := strings.Cut(text[tool.End:min(tool.End+contextBytes, len(text))], ".")
	return firstOf(before[strings.LastIndex(before, ". ")+1:], "same as", "alias", "matching", "equivalent to", "identical to", "similar to",
		"等同于", "类似于", "别名") != "" &&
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
	if firstOf(text, "DEPRECATED", "已废弃", "已弃用", "已下线", "即将下线", "不推荐", "历史版本", "已棄用") != "" {
		return true
	}
	if firstOf(text, "eprecated", "bsolete", "uperseded", "egacy") == "" {
		return false
	}
	text = strings.ToLower(text)
	return strings.HasPrefix(strings.TrimLeft(text, " \n*[(@_"), "deprecated") ||
		firstOf(text, "[deprecated", "(deprecated", "deprecated:", "deprecated.", "deprecated -", "deprecated in favo", "tool is deprecated",
			"is now deprecated", "deprecated alias", "deprecated, use", "deprecated; use", "superseded by", "is obsolete", "legacy alias",
			"(legacy)", "[legacy]") != ""
}
