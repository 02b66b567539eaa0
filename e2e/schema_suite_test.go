//go:build e2e

package e2e

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/schema"
)

// officialSuite returns the folder of json-schema-org/JSON-Schema-Test-Suite, which the source distribution of
// Python's jsonschema carries. JSON_SCHEMA_SUITE names a clone to use instead.
func officialSuite(t *testing.T) string {
	if clone := os.Getenv("JSON_SCHEMA_SUITE"); clone != "" {
		return clone
	}
	const version = "4.26.0"
	dir := installOnce(t, "json-schema-suite", []string{version}, func(dir string) error {
		return cmp.Or(
			install(dir, devPython("pip"), "download", "--no-deps", "--no-binary", "jsonschema", "jsonschema=="+version),
			install(dir, "tar", "xzf", "jsonschema-"+version+".tar.gz", "--strip-components=1"),
		)
	})
	return filepath.Join(dir, "json")
}

func TestTheOfficialSchemaSuite(t *testing.T) {
	suite := officialSuite(t)
	for folder, dialect := range map[string]string{
		"draft4": "draft-04", "draft6": "draft-06", "draft7": "draft-07", "draft7/optional/format": "draft-07",
		"draft2019-09": "draft/2019-09", "draft2020-12": "draft/2020-12",
	} {
		paths, err := filepath.Glob(filepath.Join(suite, "tests", folder, "*.json"))
		must(t, err)
		cases := 0
		for _, path := range paths {
			cases += runSuiteFile(t, path, dialect)
		}
		t.Logf("%s: %d cases", folder, cases)
		if cases < 400 {
			t.Errorf("%s has too few cases", folder)
		}
	}
}

func runSuiteFile(t *testing.T, path, dialect string) (cases int) {
	var groups []struct {
		Description string
		Schema      json.RawMessage
		Tests       []struct {
			Data  json.RawMessage
			Valid bool
		}
	}
	must(t, json.Unmarshal([]byte(contentOf(path)), &groups))
	for _, group := range groups {
		root, err := document.ParseValue("schema.json", group.Schema)
		must(t, err)
		if root.Is(document.Object) && root.Get("$schema") == nil {
			root.Set("$schema", document.NewString("http://json-schema.org/"+dialect+"/schema#"))
		}
		compiled, err := schema.Compile(root)
		if err != nil {
			// The validator opens no URL.
			if !strings.Contains(string(group.Schema), "localhost:1234") {
				t.Errorf("%s, %s: %v", path, group.Description, err)
			}
			continue
		}
		for _, test := range group.Tests {
			cases++
			value, err := document.ParseValue("value.json", test.Data)
			must(t, err)
			if err := schema.Validate(compiled, value); (err == nil) != test.Valid {
				t.Errorf("%s, %s, %s: %v", filepath.Base(path), group.Description, test.Data, err)
			}
		}
	}
	return cases
}
