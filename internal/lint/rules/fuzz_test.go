package rules_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/lint/rules"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/project/config"
)

// everything returns a config that turns on every rule and every target.
func everything(t testing.TB) *config.Config {
	t.Helper()
	text := "targets: [" + strings.Join(hosts.IDs(), ", ") + "]\nrules: {" + strings.Join(rules.All().IDs(), ": on, ") +
		": on}\n"
	file, err := document.Parse(config.FileName, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	settings, err := config.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

// checkAnything runs the rules over text, if it is a catalog. None may panic, and each finding must be usable.
func checkAnything(t *testing.T, settings *config.Config, text string) {
	file, err := document.Parse("shop.yaml", []byte(text))
	if err != nil {
		return
	}
	server, err := manifest.FromFile(file)
	if err != nil {
		return
	}
	server.Name = "shop"
	c := settings.Catalog([]*catalog.Server{server})
	result, err := lint.Run(c, rules.All(), settings.LintOptions(c))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	for _, f := range result.Findings {
		if f.Message == "" || f.Help == "" || strings.Contains(f.Message+f.Help, "%!") && !strings.Contains(text, "%") {
			t.Fatalf("%s says %q with the help %q in\n%s", f.Rule, f.Message, f.Help, text)
		}
	}
}

func seedCatalogs(t testing.TB) []string {
	t.Helper()
	var seeds []string
	for _, rule := range rules.All() {
		seeds = append(seeds, rule.Doc.Bad)
	}
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files[:len(archive.Files)-1] {
			seeds = append(seeds, string(file.Data))
		}
	}
	return seeds
}

func FuzzRules(f *testing.F) {
	for _, seed := range seedCatalogs(f) {
		f.Add(seed)
	}
	settings := everything(f)
	f.Fuzz(func(t *testing.T, text string) { checkAnything(t, settings, text) })
}

// Changing bytes seldom changes a value's type, which is what trips a rule. So each value of each example takes each
// type.
func TestRulesTakeAnyValueAnywhere(t *testing.T) {
	settings := everything(t)
	values, err := document.Parse("values.json", []byte(`[null, true, -1.5, 1e999, "", "#", [], [null], {}, {"": {}}]`))
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range rules.All() {
		file, err := document.Parse("shop.yaml", []byte(rule.Doc.Bad))
		if err != nil {
			t.Fatal(err)
		}
		var vary func(*document.Node)
		vary = func(parent *document.Node) {
			for _, node := range parent.Children() {
				for _, value := range values.Roots[0].Elements() {
					other := value.Clone()
					node.Replace(other)
					checkAnything(t, settings, file.Roots[0].String())
					other.Replace(node)
				}
				vary(node)
			}
		}
		vary(file.Roots[0])
	}
}
