package diff

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// toolChanges gathers the changes to one tool.
type toolChanges struct {
	old, now *tool
	changes  []*Change
}

func (t *toolChanges) report(kind, path, format string, args ...any) *Change {
	t.changes = append(t.changes, newChange(kind, path, format, args...))
	return t.changes[len(t.changes)-1]
}

func compareTools(old, now *tool, routes []keptRoute) []*Change {
	t := &toolChanges{old: old, now: now}
	if old.ID != now.ID {
		name := now.ID
		if old.Server.Name == now.Server.Name {
			name = now.Name
		}
		t.report("tool-renamed", "", "the tool is gone, apparently renamed to %s", name).quoting(old.ID, now.ID)
	}
	effectShift := t.effects()
	t.access()
	t.arguments()
	t.parallel()
	t.lifecycle()
	t.routes(routes)
	if old.hash != now.hash {
		t.text("description", old.Description, now.Description)
		t.text("title", old.Title, now.Title)
		t.hints(effectShift)
		t.schemas()
		t.otherFields()
	}
	return t.changes
}

func (t *toolChanges) text(field, old, now string) {
	if !sameWords(old, now) {
		t.report(field+"-changed", "", "the tool %s", rewording(field, old, now)).quoting(old, now)
	}
}

func (t *toolChanges) schemas() {
	if t.old.Server.NoSchemas || t.now.Server.NoSchemas {
		return
	}
	t.changes = append(
		t.changes,
		compareSchemas("input", t.old.against(t.now.side).InputSchema, t.now.against(t.old.side).InputSchema)...)
	if t.old.side.slim || t.now.side.slim {
		// Which titles slimming takes for generated ones depends on how the schema was spelled.
		t.changes = slices.DeleteFunc(t.changes, func(c *Change) bool { return c.loneTitle })
	}
	old, now := t.old.OutputSchema, t.now.OutputSchema
	switch {
	case old == nil && now != nil:
		t.report(
			"output-schema-added",
			"",
			"the tool now has an output schema, so every result must carry structuredContent",
		)
	case old != nil && now == nil:
		t.report("output-schema-removed", "", "the tool no longer has an output schema")
	default:
		t.changes = append(t.changes, compareSchemas("output", old, now)...)
	}
}

// hint returns an annotation, or MCP's default for it.
func (t *tool) hint(name string) bool {
	stated := t.Annotations.Get(name)
	if stated.Is(document.Bool) {
		return stated.IsTrue()
	}
	return cautiousHint(name)
}

// cautiousHint returns the value that promises the least, which is also MCP's default.
func cautiousHint(name string) bool { return name == "destructiveHint" || name == "openWorldHint" }

// hints compares the annotations, which clients read whatever the config enforces. A hint that moved the same way as
// the enforced effect is part of that change.
func (t *toolChanges) hints(effectShift shift) {
	// The other hints about writing mean nothing on a read-only tool.
	writes := !t.old.hint("readOnlyHint") && !t.now.hint("readOnlyHint")
	for _, name := range []string{"readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"} {
		old, now := t.old.hint(name), t.now.hint(name)
		kind, hintShift := "hint-safer", lowered
		if now == cautiousHint(name) {
			kind, hintShift = "hint-less-safe", raised
		}
		if name == "openWorldHint" {
			kind = "hint-changed"
		}
		isAboutWriting := name == "destructiveHint" || name == "idempotentHint"
		isAboutEffect := name == "readOnlyHint" || name == "destructiveHint"
		if old == now || isAboutWriting && !writes || isAboutEffect && hintShift == effectShift {
			continue
		}
		t.report(kind, name, "%s was %t and is now %t", name, old, now)
	}
}

// otherFields leaves no change to the definition unreported.
func (t *toolChanges) otherFields() {
	old, now := t.old.Definition, t.now.Definition
	t.fields(
		"",
		old,
		now,
		"name",
		"title",
		"description",
		"inputSchema",
		"outputSchema",
		"annotations",
		"_meta",
		"execution",
	)
	t.fields(
		"annotations.",
		old.Get("annotations"),
		now.Get("annotations"),
		"title",
		"readOnlyHint",
		"destructiveHint",
		"idempotentHint",
		"openWorldHint",
	)
	t.fields("_meta.", old.Get("_meta"), now.Get("_meta"), "toolcrib")
	t.fields(
		"_meta.toolcrib.",
		old.Get("_meta", "toolcrib"),
		now.Get("_meta", "toolcrib"),
		"effect",
		"scopes",
		"tenants",
		"approval",
		"calls_per_minute",
		"version",
		"deprecated",
		"bind",
		"arguments",
		"idempotency_key",
		"parallel",
	)
	t.fields("execution.", old.Get("execution"), now.Get("execution"), "taskSupport")
	t.taskSupport(old.Get("execution", "taskSupport"), now.Get("execution", "taskSupport"))
}

func (t *toolChanges) fields(prefix string, old, now *document.Node, comparedElsewhere ...string) {
	before, after := old.ByKey(), now.ByKey()
	for _, key := range keysOfBoth(before, after) {
		if !slices.Contains(comparedElsewhere, key) && !document.Equal(before[key], after[key]) {
			t.report("field-changed", prefix+key, "the tool %s", valueChange(prefix+key, before[key], after[key]))
		}
	}
}

// taskSupport knows that "optional" serves every caller, and that the default is "forbidden".
func (t *toolChanges) taskSupport(old, now *document.Node) {
	const field = "execution.taskSupport"
	if document.Equal(old, now) || old.Str()+now.Str() == "forbidden" {
		return
	}
	change := t.report("field-changed", field, "the tool %s", valueChange(field, old, now))
	if now.Str() != "optional" {
		change.Level = Breaking
	}
}
