package config

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

const keysPagePath = "../../../docs/reference/config-keys.md"

const keysPageOpening = `# Config keys

<!-- Generated from the config's types by make generate. -->

This page lists every key of ` + "`toolcrib.yaml`" + `. [Configuration](configuration.md) shows how to use them.
In a key's path, ` + "`NAME` stands for a name that you choose, and `[]`" + ` for each item of a list.
[Rules](rules.md) has the options of each rule.
`

const keysTableHead = "\n| Key | Value | Meaning |\n| --- | --- | --- |\n"

func TestKeysPageIsCurrent(t *testing.T) {
	var simple, sections strings.Builder
	for _, field := range document.Fields(reflect.TypeFor[Config]()) {
		var nested strings.Builder
		writeKeysInside(&nested, field.Key, field.Type)
		if nested.Len() == 0 {
			writeKey(&simple, field.Key, field)
			continue
		}
		fmt.Fprintf(&sections, "\n## %s\n\n%s\n%s%s", field.Key, plainText(field.Doc), keysTableHead, &nested)
	}
	want := keysPageOpening + keysTableHead + simple.String() + sections.String()
	if *update {
		if err := os.WriteFile(keysPagePath, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if have, err := os.ReadFile(keysPagePath); err != nil || string(have) != want {
		t.Errorf("%s is stale; run make generate", keysPagePath)
	}
}

// writeKeysInside writes a row for each key that a value of type t may hold, at any depth.
func writeKeysInside(table *strings.Builder, path string, t reflect.Type) {
	if t == reflect.TypeFor[map[string]lint.Setting]() {
		return
	}
	switch t.Kind() {
	case reflect.Pointer:
		if t != reflect.TypeFor[*document.Node]() {
			writeKeysInside(table, path, t.Elem())
		}
	case reflect.Slice:
		writeKeysInside(table, path+"[]", t.Elem())
	case reflect.Map:
		writeKeysInside(table, path+".NAME", t.Elem())
	case reflect.Struct:
		if schemaOf(t, nil).Properties == nil {
			return // The config spells it as one value.
		}
		for _, field := range document.Fields(t) {
			writeKey(table, path+"."+field.Key, field)
			writeKeysInside(table, path+"."+field.Key, field.Type)
		}
	}
}

func writeKey(table *strings.Builder, path string, field document.Field) {
	value := describeValue(schemaOf(field.Type, field.Enum))
	if field.Required {
		value += ", required"
	}
	fmt.Fprintf(table, "| `%s` | %s | %s |\n", path, value, plainText(field.Doc))
}

func describeValue(s *jsonSchema) string {
	if len(s.Enum) > 0 {
		return "`" + strings.Join(s.Enum, "`, `") + "`"
	}
	switch s.Type[0] {
	case "array":
		if len(s.Items.Enum) > 0 {
			return "list of " + describeValue(s.Items)
		}
		return "list"
	case "object":
		return "mapping"
	case "string":
		return "text"
	}
	return s.Type[0]
}

// plainText keeps Markdown from reading a description as markup.
var plainText = strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "$", `\$`).Replace
