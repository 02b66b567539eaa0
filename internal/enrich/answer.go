package enrich

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// An Answer is what a model replied. It has the right form, and nothing in it has been checked against the tools.
type Answer struct {
	tools    []toolAnswer
	findings []findingAnswer
}

type toolAnswer struct {
	name, quote        string
	effect             policy.Effect
	requests, keywords []string
}

type findingAnswer struct {
	rule, quote, reason string
	tools               []string
}

var (
	fencedBlock = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?ms)^[ \t]*```[^\n{]*\n(.*?)^[ \t]*```")
	})
	objectStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\s*["/]`) })
)

// ParseAnswer reads a model's reply, which may have a code fence or some sentences around its JSON. Errors start with
// name.
func ParseAnswer(name, reply string) (*Answer, error) {
	start, end, found := locateJSON(reply)
	if !found {
		return nil, fmt.Errorf(`%s: the answer has no JSON object with "tools" or "findings"`, name)
	}
	// Blank lines stand for the text before the JSON, so that an error gives the right line.
	file, err := document.ParseText(name, strings.Repeat("\n", strings.Count(reply[:start], "\n"))+reply[start:end])
	if err != nil {
		return nil, err
	}
	root, err := file.Root()
	if err != nil {
		return nil, err
	}
	r := answerReader{file: file}
	answer := r.answer(root)
	if r.err != nil {
		return nil, r.err
	}
	return answer, nil
}

// locateJSON returns where the answer's object stands in a reply.
func locateJSON(reply string) (start, end int, found bool) {
	end = len(reply)
	// A reasoning model may think aloud first, with drafts of its answer.
	const endOfThought = "</think>"
	if strings.HasPrefix(strings.TrimSpace(reply), "<think>") && strings.Contains(reply, endOfThought) {
		start = strings.Index(reply, endOfThought)
	}
	for _, block := range slices.Backward(fencedBlock().FindAllStringSubmatchIndex(reply, -1)) {
		code := reply[block[2]:block[3]]
		if block[2] > start && (strings.Contains(code, `"tools"`) || strings.Contains(code, `"findings"`)) {
			start, end = block[2], block[3]
			break
		}
	}
	opening := objectStart().FindStringIndex(reply[start:end])
	if opening == nil {
		return 0, 0, false
	}
	start += opening[0]
	closing := strings.LastIndexByte(reply[start:end], '}')
	if closing >= 0 {
		end = start + closing + 1
	}
	return start, end, true
}

// An answerReader keeps the first error. It ignores the members that it does not know, which models like to add.
type answerReader struct {
	file *document.File
	err  error
}

func (r *answerReader) fail(node *document.Node, format string, args ...any) {
	if r.err == nil {
		r.err = r.file.Errorf(node, format, args...)
	}
}

func (r *answerReader) answer(root *document.Node) *Answer {
	if member(root, "tools") == nil && member(root, "findings") == nil {
		r.fail(root, `the answer has neither "tools" nor "findings"`)
	}
	answer := &Answer{}
	for _, entry := range r.objects(root, "tools", "name") {
		answer.tools = append(answer.tools, toolAnswer{
			name:     r.text(entry, "name"),
			quote:    r.text(entry, "quote"),
			effect:   policy.Effect(strings.ToLower(r.text(entry, "effect"))),
			requests: r.texts(entry, "requests"),
			keywords: r.texts(entry, "keywords"),
		})
	}
	for _, entry := range r.objects(root, "findings", "rule", "tools") {
		answer.findings = append(answer.findings, findingAnswer{
			rule:   strings.ToLower(r.text(entry, "rule")),
			quote:  r.text(entry, "quote"),
			reason: r.text(entry, "reason"),
			tools:  r.texts(entry, "tools"),
		})
	}
	return answer
}

// member returns an object's member in any letter case, or nil if it is absent or null.
func member(object *document.Node, key string) *document.Node {
	for _, m := range object.Members() {
		if strings.EqualFold(m.Key, key) && !m.Is(document.Null) {
			return m
		}
	}
	return nil
}

// objects returns the entries of a list, each of which must have the required members.
func (r *answerReader) objects(root *document.Node, key string, required ...string) []*document.Node {
	list := member(root, key)
	if list != nil && !list.Is(document.Array) {
		r.fail(list, "%q must be a list", key)
	}
	for _, entry := range list.Elements() {
		for _, name := range required {
			if member(entry, name) == nil {
				r.fail(entry, "each entry of %q must be an object with %q", key, name)
			}
		}
	}
	return list.Elements()
}

func (r *answerReader) text(object *document.Node, key string) string {
	value := member(object, key)
	if value != nil && !value.Is(document.String) {
		r.fail(value, "%q must be a string", key)
	}
	return strings.TrimSpace(value.Str())
}

// texts takes a lone string for a list of one.
func (r *answerReader) texts(object *document.Node, key string) []string {
	value := member(object, key)
	if value.Is(document.String) {
		return []string{value.Text}
	}
	if value != nil && !value.Is(document.Array) {
		r.fail(value, "%q must be a list of strings", key)
	}
	return value.Strings()
}
