package prose

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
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
		if inner, found := strings.CutPrefix(text, marks[0]); found && strings.HasSuffix(inner, marks[1]) &&
			!strings.ContainsAny(strings.Trim(inner, " {}"), " <:") {
			return true
		}
	}
	if isReminder(text) || strings.HasPrefix(strings.ToLower(text[:min(len(text), len("lorem ipsum"))]), "lorem ipsum") {
		return true
	}
	// "Add a description here" is one, and "Add a todo" is not.
	orders, describes := false, false
	for word := range words.All(text) {
		switch word {
		case "add", "enter", "insert", "write", "fill", "text", "short", "brief", "summary":
			orders = true
		case "description", "docstring":
			describes = true
		default:
			if !isPlaceholderWord(word) {
				return false
			}
		}
	}
	return describes || !orders
}

// isReminder tells "TODO: describe" and "TODO add a description" from "Todo list".
func isReminder(text string) bool {
	text = strings.TrimLeft(text, "[(<#/* ")
	switch marker := firstWord(text); marker {
	case "todo", "fixme", "tbd", "xxx", "wip":
		rest := text[len(marker):]
		return strings.IndexAny(rest, ":：(])") == 0 || strings.HasPrefix(rest, " - ") ||
			isUpper(text[1]) && slices.ContainsFunc(words.Split(rest), isAboutDescribing)
	}
	return false
}

func isAboutDescribing(word string) bool {
	return word == "description" || word == "describe" || word == "document" || word == "docstring" || word == "docs" || word == "later"
}

func isPlaceholderWord(word string) bool {
	switch word {
	case "todo", "tbd", "tba", "fixme", "wip", "xxx", "placeholder", "none", "null", "nil", "undefined", "nan", "na", "n", "empty", "string",
		"str", "object", "test", "testing", "foo", "bar", "baz", "asdf", "dummy", "sample", "example", "default", "desc", "no", "not", "yet",
		"missing", "tool", "function", "mcp", "available", "provided", "given", "goes", "coming", "soon", "stuff", "something", "things",
		"无", "無", "暂无", "暫無", "暂无描述", "暂无说明", "暫無描述", "无描述", "没有描述", "描述", "说明", "說明", "工具", "工具描述", "工具说明", "功能描述", "描述信息",
		"待补充", "待補充", "待完善", "待定", "待填写", "待添加", "描述待补充", "测试", "測試", "测试工具", "略", "占位", "占位符", "请输入描述", "请填写描述", "请输入工具描述":
		return true
	}
	return words.IsStop(word) || words.IsNumber(word)
}

// Echoes reports whether a description only says the name again, in any order, language or synonym.
func Echoes(description string, name *reading.Name) bool {
	if len(description) > mostEmptyBytes || len(name.Words) == 0 {
		return false
	}
	repeated := 0
	for word := range lexicon.Words(description) {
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
