package hosts

import (
	"errors"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// Tool is what Inspect looks at. Any part may be absent.
type Tool struct {
	Server            Server
	Name, Description *document.Node
	// NameNoun is what the tool's source calls its name, by default "name".
	NameNoun string
	// Sites is the walk of the input schema.
	Sites []*schema.Site
	// OutputSites is that of the output schema.
	OutputSites []*schema.Site
}

// Defect is one thing in a tool that one or more hosts do not take as it is.
type Defect struct {
	Check Check
	Node  *document.Node
	// AtKey says that the fault is in the node's key.
	AtKey      bool
	Fact, Help string
	Harm       Harm
	// Habit is the same for defects in schemas that one generator's way of writing explains, and that have one remedy.
	Habit string

	// Of several hosts' views of a defect, the one with the greatest excess words it.
	excess   int
	keywords []string
}

// Inspect holds a tool to the targets' limits. It leaves out the limits on whole requests, and those on faults that
// are worth reporting whatever the target, for which there are HarmOf and HarmOfInvalid.
func Inspect(targets []*Host, tool Tool) []*Defect {
	in := inspector{Tool: tool, targets: targets}
	if len(tool.Sites) > 0 {
		in.root = tool.Sites[0].Node
		in.resolver = schema.NewResolver(tool.Sites[0].Node)
	}
	for _, host := range targets {
		for i := range host.Limits {
			in.host, in.limit = host, &host.Limits[i]
			if !repeats(targets, host, in.limit) {
				in.atSites = isAboutParts(in.limit.Check)
				in.inspectTexts()
				in.inspectSchema()
			}
		}
	}
	return in.defects
}

// isAboutParts reports whether a check is of the parts of a schema, which one generator writes alike in many tools.
func isAboutParts(check Check) bool {
	switch check {
	case Reference, RootWithoutProperties, GenAIConversion, BooleanAdditionalProperties, Repetitions, GrammarPattern,
		GrammarSchema:
		return true
	}
	return siteInspection(check) != nil
}

// Refusal returns why the host would refuse an input schema, by its documentation or by report, or nil.
func (h *Host) Refusal(root *document.Node) error {
	if root.Get("type").Str() != "object" {
		return errors.New(`its type is not "object"`)
	}
	targets, sites := []*Host{h}, schema.Sites(root)
	for _, problem := range schema.Check(sites) {
		if problem.Breaks && !problem.Unused || HarmOfInvalid(targets, problem, schema.DialectOf(root)).Certain() {
			return errors.New(problem.Message)
		}
	}
	for _, defect := range Inspect(targets, Tool{Sites: sites}) {
		if defect.Harm[0].Limit.Outcome.refuses() {
			return errors.New(defect.Fact)
		}
	}
	return nil
}

type inspector struct {
	Tool
	targets  []*Host
	root     *document.Node
	resolver *schema.Resolver
	host     *Host
	limit    *Limit
	defects  []*Defect
	byPlace  map[place]*Defect
	// atSites says that the present limit is one on the parts of a schema.
	atSites bool
}

type place struct {
	node  *document.Node
	check Check
}

// found records that the present limit is broken.
func (in *inspector) found(view Defect) {
	if in.byPlace == nil {
		in.byPlace = map[place]*Defect{}
	}
	view.Check = in.limit.Check
	if in.atSites {
		view.Habit = string(view.Check) + " " + view.Help + strings.Join(view.keywords, "")
	}
	at := place{view.Node, view.Check}
	defect := in.byPlace[at]
	switch {
	case defect == nil:
		in.byPlace[at], in.defects = &view, append(in.defects, &view)
	case view.excess > defect.excess:
		view.Harm = defect.Harm
		*defect = view
	}
	in.byPlace[at].Harm = append(in.byPlace[at].Harm, Breach{in.host, in.limit})
}

func (in *inspector) listed(word string) bool { return slices.Contains(in.limit.Words, word) }

// Subject names a subschema in a message by the nearest property or definition that holds it.
func Subject(site *schema.Site) string {
	part := ""
	for ; site.Parent != nil; site = site.Parent {
		if site.IsProperty() || site.IsDefinition() {
			return part + schema.Quote(site.Node.Key)
		}
		switch site.Keyword {
		case "items", "prefixItems":
			part = "an item of "
		case "additionalProperties":
			part = "a value of "
		}
	}
	return part + "the schema"
}
