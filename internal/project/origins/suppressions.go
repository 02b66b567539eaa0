package origins

import (
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

var suppressionMarker = regexp.MustCompile(`(?i)toolcrib: *ignore\[([\w, -]*)\]`)

// suppressionComment captures the marker, the rules and the reason in "# toolcrib: ignore[vague-name] REASON".
var suppressionComment = regexp.MustCompile(`(?:#|//|\*)[ \t]*(` + suppressionMarker.String() + `)(.*)`)

// An extent is the lines of one tool's definition.
type extent struct {
	tool        *catalog.Tool
	first, last int
}

// A toolFile is a file that can have comments, and the tools that are defined in it.
type toolFile struct {
	*document.File
	extents []extent
	// hasOtherTools says that the file may also define tools that the catalog lacks.
	hasOtherTools bool
}

// Suppressions returns the comments that ignore findings, from the source code and the YAML files that define the
// tools.
func (f *Finder) Suppressions(c *catalog.Catalog) []lint.Suppression {
	files := f.toolFiles(c)
	var found []lint.Suppression
	for _, name := range slices.Sorted(maps.Keys(files)) {
		found = append(found, files[name].suppressions()...)
	}
	return found
}

// SuppressionsIn returns the rule and the reason of what looks like a suppression in a text.
func SuppressionsIn(text string) []lint.Suppression {
	var found []lint.Suppression
	for _, match := range suppressionComment.FindAllStringSubmatchIndex(text, -1) {
		found = append(found, readComment(text, match)...)
	}
	return found
}

// readComment returns a suppression for each rule of a match of suppressionComment.
func readComment(text string, match []int) []lint.Suppression {
	reason, _, _ := strings.Cut(text[match[6]:match[7]], "*/")
	reason = strings.Trim(reason, " \t\r:-")
	var found []lint.Suppression
	for rule := range strings.SplitSeq(text[match[4]:match[5]], ",") {
		rule = strings.ToLower(strings.TrimSpace(rule))
		found = append(found, lint.Suppression{Rule: rule, Reason: reason, Code: codeAround(text, match)})
	}
	return found
}

// codeAround returns a comment's line and the start of the text below it.
func codeAround(text string, match []int) string {
	const bytesBelow = 80
	start := strings.LastIndexByte(text[:match[0]], '\n') + 1
	return text[start:min(match[1]+bytesBelow, len(text))]
}

// toolFiles returns, by name, the files that define tools and may have a suppression.
func (f *Finder) toolFiles(c *catalog.Catalog) map[string]*toolFile {
	files := map[string]*toolFile{}
	mentions := map[*document.File]bool{}
	add := func(file *document.File, e extent) {
		if _, isKnown := mentions[file]; !isKnown {
			mentions[file] = strings.Contains(strings.ToLower(file.Text), "toolcrib:")
		}
		if !mentions[file] {
			return
		}
		if files[file.Name] == nil {
			files[file.Name] = &toolFile{File: file}
		}
		entry := files[file.Name]
		entry.extents = append(entry.extents, e)
		entry.hasOtherTools = entry.hasOtherTools || len(e.tool.Server.Unlisted) > 0 || e.tool.Server.OpenAPI
	}
	for _, tool := range c.Tools {
		source := f.SourceOf(tool)
		if source != nil {
			for at, file := range source.Extents() {
				if file != nil && syntax.LanguageOf(file.Name) != syntax.Unknown {
					add(file, extent{tool, at.Line, at.EndLine})
				}
			}
		}
		if isYAML(tool.File.Name) {
			file := tool.File.Holder(tool.Definition)
			first := min(file.Position(tool.Definition).Line, file.KeyPosition(tool.Definition).Line)
			// A tool in YAML goes on until the next one starts.
			add(file, extent{tool, first, math.MaxInt})
		}
	}
	return files
}

func isYAML(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".yaml" || extension == ".yml"
}

func (t *toolFile) suppressions() []lint.Suppression {
	matches := suppressionComment.FindAllStringSubmatchIndex(t.Text, -1)
	if len(matches) == 0 {
		return nil
	}
	isComment := t.commentTest()
	slices.SortStableFunc(t.extents, func(a, b extent) int { return a.first - b.first })
	walk := &extentWalk{lines: strings.Split(t.Text, "\n"), ahead: t.extents}
	var found []lint.Suppression
	for _, match := range matches {
		if !isComment(match) {
			continue
		}
		at := t.Between(match[2], match[3]).Position
		tools := walk.toolsBeside(at.Line)
		if len(tools) == 0 && t.hasOtherTools {
			continue
		}
		for _, suppression := range readComment(t.Text, match) {
			suppression.Tools = tools
			suppression.Position = at
			suppression.Source = t.File
			found = append(found, suppression)
		}
	}
	return found
}

// commentTest returns what tells a comment from the same words in a string. A tool's own text must not silence a rule.
func (t *toolFile) commentTest() func(match []int) bool {
	if isYAML(t.Name) {
		var values []byte
		for _, root := range t.Roots {
			values = root.AppendJSON(values)
		}
		inValues := map[string]bool{}
		for _, marker := range suppressionMarker.FindAllString(string(values), -1) {
			inValues[marker] = true
		}
		return func(match []int) bool { return !inValues[t.Text[match[2]:match[3]]] }
	}
	parsed, err := syntax.Parse(t.Name, t.Text)
	if err != nil {
		return func([]int) bool { return false }
	}
	isInLiteral := parsed.LiteralTest()
	return func(match []int) bool { return !isInLiteral(match[2]) }
}

// An extentWalk goes down a file, and knows which tools' definitions it is in.
type extentWalk struct {
	lines []string
	// ahead holds the extents that have not started yet, in order, and entered those that have, the innermost last.
	ahead, entered []extent
	// code is the first line, from the last one asked about, that is not a comment.
	code int
}

// toolsBeside returns the IDs of the tool that starts just below a comment, or else of the innermost one around it.
// Ask about the comments in order.
func (w *extentWalk) toolsBeside(line int) []string {
	w.code = max(w.code, line)
	for w.code <= len(w.lines) && isCommentLine(w.lines[w.code-1]) {
		w.code++
	}
	for len(w.ahead) > 0 && w.ahead[0].first <= w.code {
		w.entered = append(w.entered, w.ahead[0])
		w.ahead = w.ahead[1:]
	}
	for len(w.entered) > 0 && w.entered[len(w.entered)-1].last < line {
		w.entered = w.entered[:len(w.entered)-1]
	}
	var ids []string
	for _, e := range slices.Backward(w.entered) {
		if e.first < w.entered[len(w.entered)-1].first {
			break
		}
		ids = append(ids, e.tool.ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func isCommentLine(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "/*") ||
		strings.HasPrefix(line, "*")
}
