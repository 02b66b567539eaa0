package prose

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/naming"
	"github.com/toolcrib/toolcrib/internal/words"
)

// A description longer than this says something, even if it starts with a reminder or repeats the name.
const mostEmptyBytes = 160

// IsBlank reports whether a description has nothing that can be seen.
func IsBlank(description string) bool {
	return !strings.ContainsFunc(description, func(r rune) bool { return r > ' ' && !isBlankRune(r) })
}

// IsPlaceholder reports whether a description is only something left where one should be.
func IsPlaceholder(description string) bool {
	text := strings.TrimSpace(description)
	if len(text) > mostEmptyBytes || IsBlank(text) {
		return strings.HasPrefix(text, "Lorem ipsum")
	}
	for _, marks := range [...][2]string{{"{{", "}}"}, {"${", "}"}, {"{", "}"}, {"<", ">"}, {"%", "s"}} {
		if inner, found := strings.CutPrefix(text, marks[0]); found && strings.HasSuffix(inner, marks[1]) && !strings.ContainsAny(strings.Trim(inner, " {}"), " <:") {
			return true
		}
	}
	// "Todo list" is a product; "TODO" and "todo:" are reminders.
	for _, reminder := range [...]string{"todo", "fixme", "tbd", "xxx", "wip"} {
		if rest, found := strings.CutPrefix(strings.ToLower(strings.TrimLeft(text, "[(<#/* ")), reminder); found && strings.IndexAny(rest, ":：(])") == 0 {
			return true
		}
	}
	split := words.Split(text)
	if len(split) > 1 && (split[0] == "lorem" && split[1] == "ipsum" || strings.HasPrefix(text, "TODO") && slices.ContainsFunc(split, isAboutDescribing)) {
		return true
	}
	return !slices.ContainsFunc(split, func(word string) bool { return !isPlaceholderWord(word) })
}

func isAboutDescribing(word string) bool {
	return word == "description" || word == "describe" || word == "document" || word == "docstring" || word == "docs" || word == "later"
}

func isPlaceholderWord(word string) bool {
	switch word {
	case "todo", "tbd", "tba", "fixme", "wip", "xxx", "placeholder", "none", "null", "nil", "undefined", "nan", "na", "n", "empty", "string", "str", "object",
		"test", "testing", "foo", "bar", "baz", "asdf", "dummy", "sample", "example", "default", "desc", "summary", "no", "not", "yet", "missing",
		"tool", "function", "mcp", "available", "provided", "given", "goes", "add", "enter", "insert", "write", "fill", "text", "short", "brief",
		"coming", "soon", "stuff", "something", "things",
		"无", "無", "暂无", "暫無", "暂无描述", "暂无说明", "暫無描述", "无描述", "没有描述", "描述", "说明", "說明", "工具", "工具描述", "工具说明", "功能描述", "描述信息",
		"待补充", "待補充", "待完善", "待定", "待填写", "待添加", "描述待补充", "测试", "測試", "测试工具", "略", "占位", "占位符", "请输入描述", "请填写描述", "请输入工具描述":
		return true
	}
	return isAboutDescribing(word) || words.IsStop(word) || naming.IsNumber(word)
}

// Echoes reports whether a description only says the name again, in any order, language or synonym.
func Echoes(description string, name *naming.Name) bool {
	if len(description) > mostEmptyBytes || len(name.Words) == 0 {
		return false
	}
	repeated := 0
	for word := range naming.InEnglish(description) {
		switch {
		case name.Has(word):
			repeated++
		case !words.IsStop(word) && !isEchoPadding(word):
			return false
		}
	}
	return repeated > 0
}

func isEchoPadding(word string) bool {
	switch word {
	case "tool", "function", "mcp", "use", "used", "new", "specific", "specified", "given", "existing":
		return true
	}
	return false
}
