package diff

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the manual's page of the kinds of change")

const kindsPagePath = "../../docs/reference/changes.md"

const kindsPageOpening = `# Kinds of change

<!-- Generated from internal/diff by make generate. -->

This page lists each kind of change that [diff](diff.md) reports, with its default level.
[Why a change has its level](diff.md#why-a-change-has-its-level) explains the less obvious ones.

## Changes to a schema

Each edit makes two kinds, such as ` + "`input-type-narrowed` and `output-type-narrowed`" + `.

| Edit | In an input schema | In an output schema |
| --- | --- | --- |
`

func TestKindsPageIsCurrent(t *testing.T) {
	var want strings.Builder
	want.WriteString(kindsPageOpening)
	for _, e := range slices.Concat(schemaEdits()...) {
		fmt.Fprintf(&want, "| `%s` | %s | %s |\n", e.name, e.input, e.output)
	}
	want.WriteString("\n## Other changes\n\n| Kind | Level |\n| --- | --- |\n")
	for _, g := range slices.Concat(otherKinds()...) {
		fmt.Fprintf(&want, "| `%s` | %s |\n", g.name, g.level)
	}
	if *update {
		if err := os.WriteFile(kindsPagePath, []byte(want.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if have, err := os.ReadFile(kindsPagePath); err != nil || string(have) != want.String() {
		t.Errorf("%s is stale; run make generate", kindsPagePath)
	}
}
