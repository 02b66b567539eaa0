package openapi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/rest"
)

// names gives each operation the name of its tool. One that is only spelled like another is numbered, but two
// operations with one operationId keep it, for lint to report.
func names(operations []operation) []string {
	found := make([]string, len(operations))
	owners := map[string]string{}
	for _, o := range operations {
		id := o.node.Get("operationId").Str()
		if id != "" && id == legal(id) {
			owners[id] = id
		}
	}
	next := map[string]int{}
	for i, o := range operations {
		written := o.node.Get("operationId").Str()
		base := legal(written)
		if base == "" {
			written = o.method + " " + o.path
			base = legal(strings.ReplaceAll(written, "{", "by_"))
		}
		for found[i] = base; cmp.Or(owners[found[i]], written) != written; {
			next[base]++
			found[i] = base + "_" + strconv.Itoa(next[base]+1)
		}
		owners[found[i]] = written
	}
	return found
}

// legal puts one underscore for each run of characters that a model API refuses in a name.
func legal(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-'
	}), "_")
}

func (d *description) tool(o operation, name string) (*document.Node, error) {
	input, err := d.input(o)
	if err != nil {
		return nil, err
	}
	scopes, err := d.scopes(o)
	if err != nil {
		return nil, err
	}
	definition := document.NewObject(document.NewString(name).At(cmp.Or(o.node.Get("operationId"), o.node)).
		Named("name")).At(o.node)
	summary := o.node.Get("summary")
	if strings.TrimSpace(summary.Str()) != "" {
		definition.Append(summary.Clone().Named("title"))
	}
	text := descriptionOf(o)
	if text != nil {
		definition.Append(text.Named("description"))
	}
	definition.Append(input.schema.Named("inputSchema"))
	request := input.request(o)
	if d.outputSchemas {
		output, isWrapped, err := d.output(o)
		if err != nil {
			return nil, err
		}
		if output != nil {
			definition.Append(output.Named("outputSchema"))
		}
		if isWrapped {
			request.Append(flag("wrapsResult"))
		}
	}
	switch o.method {
	case "get", "head", "query":
		definition.Append(document.NewObject(document.NewBool(true).Named("readOnlyHint")).Named("annotations"))
	case "delete":
		definition.Append(document.NewObject(
			document.NewBool(false).Named("readOnlyHint"), document.NewBool(true).Named("destructiveHint")).
			Named("annotations"))
	}
	meta := document.NewObject(request.Named(rest.MetaKey))
	governance := governanceOf(o, scopes)
	if len(governance.Members()) > 0 {
		meta.Append(governance.Named("toolcrib"))
	}
	return definition.Append(meta.Named("_meta")), nil
}

// descriptionOf puts the summary before the description, unless that starts with it.
func descriptionOf(o operation) *document.Node {
	summary := o.node.Get("summary")
	long := o.node.Get("description")
	if summary.Str()+long.Str() == "" {
		summary = o.pathItem.Get("summary")
		long = o.pathItem.Get("description")
	}
	lead := strings.TrimSpace(summary.Str())
	rest := strings.TrimSpace(long.Str())
	switch {
	case lead+rest == "":
		return nil
	case rest == "":
		return document.NewString(lead).At(summary)
	case strings.HasPrefix(strings.ToLower(rest), strings.ToLower(strings.TrimRight(lead, ".。"))):
		return document.NewString(rest).At(long)
	}
	return document.NewString(lead + "\n\n" + rest).At(long)
}

func governanceOf(o operation, scopes *document.Node) *document.Node {
	governance := document.NewObject()
	tags := o.node.Get("tags").Elements()
	if len(tags) > 0 && tags[0].Str() != "" {
		governance.Append(tags[0].Clone().Named("domain"))
	}
	if len(scopes.Elements()) > 0 {
		governance.Append(scopes.Named("scopes"))
	}
	deprecated := o.node.Get("deprecated")
	if deprecated.IsTrue() {
		governance.Append(deprecated.Clone())
	}
	return governance
}

// scopes returns all those of the first way to authorize that has any. A caller must hold all of a tool's scopes, so
// they cannot say "or", and a way that needs none does not open the tool to everybody.
func (d *description) scopes(o operation) (*document.Node, error) {
	ways := cmp.Or(o.node.Get("security"), d.root.Get("security"))
	scopes := document.NewArray()
	malformed := func(at *document.Node) error {
		return d.file.Errorf(at, "security must be a list of requirements, such as [{oauth: [orders:read]}]")
	}
	if ways != nil && !ways.Is(document.Array) {
		return nil, malformed(ways)
	}
	for _, way := range ways.Elements() {
		if !way.Is(document.Object) {
			return nil, malformed(way)
		}
		for _, scheme := range way.Members() {
			if !scheme.Is(document.Array) && !scheme.Is(document.Null) ||
				len(scheme.Strings()) != len(scheme.Elements()) {
				return nil, malformed(scheme)
			}
			for _, scope := range scheme.Elements() {
				if scope.Text != "" && !slices.Contains(scopes.Strings(), scope.Text) {
					scopes.Append(scope.Clone())
				}
			}
		}
		if len(scopes.Elements()) > 0 {
			break
		}
	}
	return scopes, nil
}
