package live

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
)

const maxPages = 10_000

// A listed tool is one entry of a page, indented for its place in the file.
type listedTool struct {
	name string
	text jsontext.Value
}

type listing struct {
	tools        []listedTool
	size, values int
	// pages holds the names on each page, joined.
	pages map[string]bool
	// firstPage is the result that it began with, and lifetime the shortest ttlMs of its pages, or nil.
	firstPage []byte
	lifetime  *time.Duration
	// same is set if the server has answered exactly as it did the last time.
	same *knownList
}

// A knownList spares a runtime, which lists a server before every write, from reading the same page again.
type knownList struct {
	page []byte
	file *document.File
}

// ListLifetime returns how long the server has said that its latest list stays fresh, if it has said so. The
// SDKs send 0 unless told otherwise, so that says nothing from a server which has agreed to announce changes.
func (s *Session) ListLifetime() (lifetime time.Duration, isStated bool) {
	stated := s.listLifetime.Load()
	if stated != nil && (*stated > 0 || !s.tap.isSubscribed.Load()) {
		return *stated, true
	}
	return 0, false
}

func (s *Session) finishList(all *listing, pages int) (*document.File, error) {
	if all.same != nil {
		return all.same.file, nil
	}
	s.lastList.Store(nil)
	s.listLifetime.Store(all.lifetime)
	file, err := all.file(s)
	if err == nil && pages == 1 && all.firstPage != nil && s.isForCalls {
		s.lastList.Store(&knownList{all.firstPage, file})
	}
	return file, err
}

// List returns every page of tools as one indented tools/list result, for manifest.FromListing, or no tools at all.
// The tools are in order of name, and each is as the server sent it, unless it quotes a credential of the spec.
func (s *Session) List(ctx context.Context) (*document.File, error) {
	all := listing{pages: map[string]bool{}}
	var cursor *string
	seen := map[string]bool{}
	for page := 1; ; page++ {
		next, err := s.listPage(ctx, cursor, &all)
		switch {
		case err != nil:
		case next == nil:
			return s.finishList(&all, page)
		case seen[*next] && *next != "":
			err = errors.New("the server gave the same cursor twice, so its list would never end")
		case page == maxPages:
			err = fmt.Errorf("the list has more than the limit of %s pages", term.Number(maxPages))
		}
		if err != nil && page > 1 {
			return nil, s.fail(fmt.Sprintf("%s, page %d", methodList, page), err)
		} else if err != nil {
			return nil, s.fail(methodList, err)
		}
		cursor, seen[*next] = next, true
	}
}

// listPage follows an empty cursor like any other. A server that meant the end by it refuses it, or starts again.
func (s *Session) listPage(ctx context.Context, cursor *string, all *listing) (next *string, err error) {
	params := &mcp.ListToolsParams{Meta: mcp.Meta{}}
	e := &exchange{method: methodList}
	s.declareCapabilities(params.Meta, methodList)
	if cursor != nil {
		params.Cursor, e.emptyCursor = *cursor, *cursor == ""
	}
	pageCtx, release := context.WithCancel(e.attach(ctx))
	defer release()
	if _, err := s.sdk.ListTools(pageCtx, params); err != nil {
		if cursor == nil && e.errorCode() == jsonrpc.CodeMethodNotFound &&
			s.greeting.Get("capabilities", "tools") == nil {
			// The server has only prompts or resources.
			return nil, nil
		}
		if e.emptyCursor && e.errorCode() == jsonrpc.CodeInvalidParams {
			return nil, nil
		}
		return nil, s.explain(ctx, e, err)
	}
	if cursor == nil {
		all.firstPage = e.result()
		last := s.lastList.Load()
		if last != nil && bytes.Equal(last.page, all.firstPage) {
			all.same = last
			return nil, nil
		}
	}
	before := len(all.tools)
	page, err := all.add(bytes.ToValidUTF8(e.result(), []byte("\uFFFD")))
	if err != nil {
		return nil, err
	}
	repeated := all.repeatsFrom(before)
	if e.emptyCursor && repeated {
		all.tools = all.tools[:before]
		return nil, nil
	}
	given := page.Get("nextCursor")
	switch {
	case given == nil, given.Is(document.Null):
		return nil, nil
	case !given.Is(document.String):
		return nil, fmt.Errorf("nextCursor is %s, not a string", given.Kind())
	default:
		// A slice of the page would keep all of it in memory.
		return new(strings.Clone(given.Text)), nil
	}
}

// repeatsFrom reports whether the last page, which starts at an index, names the same tools as an earlier one.
func (l *listing) repeatsFrom(start int) bool {
	var names []string
	for _, tool := range l.tools[start:] {
		names = append(names, tool.name)
	}
	slices.Sort(names)
	key := strings.Join(names, "\n")
	repeated := l.pages[key]
	l.pages[key] = true
	return repeated
}

func (l *listing) add(result []byte) (page *document.Node, err error) {
	file, err := document.Parse("the result", result)
	if err != nil {
		return nil, err
	}
	page = file.Roots[0]
	isOfPage := func(member *document.Node) bool { return member.Parent() == page }
	if i := slices.IndexFunc(file.Repeated, isOfPage); i >= 0 {
		return nil, file.RepeatedKeyError(file.Repeated[i])
	}
	kind := page.Get("resultType")
	if kind.Str() != "" && kind.Text != "complete" {
		return nil, fmt.Errorf("the result is of type %q, not complete", kind.Text)
	}
	if tools := page.Get("tools"); !tools.Is(document.Array) {
		return nil, fmt.Errorf(`the result's "tools" is %s, not an array`, tools.Kind())
	}
	l.size += len(result)
	l.measure(page, 0)
	l.noteLifetime(page)
	tools := len(l.tools) + len(page.Get("tools").Elements())
	if l.size > document.MaxFileBytes || l.values > document.MaxValues || tools > manifest.MaxTools {
		return nil, fmt.Errorf("the list is past the limit of %d MiB, %s tools or %s values",
			document.MaxFileBytes>>20, term.Number(manifest.MaxTools), term.Number(document.MaxValues))
	}
	// The tree has lost repeated keys, which lint reports, so the text comes from the bytes.
	var raw struct {
		Tools []jsontext.Value `json:"tools"`
	}
	err = json.Unmarshal(result, &raw, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	for i, tool := range page.Get("tools").Elements() {
		l.tools = append(l.tools, listedTool{strings.Clone(tool.Get("name").Str()), indent(raw.Tools[i])})
	}
	return page, nil
}

func (l *listing) noteLifetime(page *document.Node) {
	milliseconds, isStated := page.Get("ttlMs").Float()
	const longest = float64(24 * time.Hour / time.Millisecond)
	lifetime := time.Duration(min(max(milliseconds, 0), longest)) * time.Millisecond
	if isStated && (l.lifetime == nil || lifetime < *l.lifetime) {
		l.lifetime = &lifetime
	}
}

// measure counts values, and the most bytes that indenting can add to them.
func (l *listing) measure(node *document.Node, depth int) {
	l.values++
	l.size += 2*depth + 2
	if len(node.Children()) > 0 {
		l.size += 2*depth + 1
	}
	for _, child := range node.Children() {
		l.measure(child, depth+1)
	}
}

// indent also spells out escapes such as \u8ba2, for people who read diffs. A lone surrogate keeps them all.
func indent(tool jsontext.Value) jsontext.Value {
	layout := json.JoinOptions(
		jsontext.WithIndentPrefix("    "),
		jsontext.WithIndent("  "),
		jsontext.AllowDuplicateNames(true),
	)
	if tool.Format(layout) != nil {
		// The page has been parsed, so nothing else can be wrong with it.
		_ = tool.Indent(layout)
	}
	return tool
}

func (l *listing) file(s *Session) (*document.File, error) {
	slices.SortStableFunc(l.tools, func(a, b listedTool) int { return strings.Compare(a.name, b.name) })
	text := fmt.Appendf(make([]byte, 0, l.size), "{\n  %q: true,", manifest.AsSentKey)
	// Some hosts put these before each tool's name. The version is left out, or every release would be drift.
	info := document.NewObject()
	for _, key := range []string{"name", "title"} {
		value := s.serverInfo().Get(key).Str()
		if value != "" {
			info.Set(key, document.NewString(value))
		}
	}
	if len(info.Members()) > 0 {
		text = append(info.AppendJSON(append(text, "\n  \"serverInfo\": "...)), ',')
	}
	instructions := s.greeting.Get("instructions").Str()
	if instructions != "" {
		text = append(document.AppendQuoted(append(text, "\n  \"instructions\": "...), instructions), ',')
	}
	text = append(text, "\n  \"tools\": ["...)
	for i, tool := range l.tools {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(append(text, "\n    "...), tool.text...)
	}
	if len(l.tools) > 0 {
		text = append(text, "\n  "...)
	}
	name := "<" + s.spec.Name + ">"
	file, err := document.ParseText(name, string(append(text, "]\n}\n"...)))
	if err != nil {
		return nil, s.fail(methodList, err)
	}
	return s.withoutCredentials(file)
}
