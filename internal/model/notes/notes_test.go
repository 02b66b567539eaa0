package notes

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/testkit/catalogtest"
)

const shop = `- name: order_get
  title: Order
  description: Get one order.
  inputSchema:
    type: object
    required: [id]
    properties:
      id: {type: [string, integer], description: Its ID.}
      description: {anyOf: [{enum: [short, long]}, {const: 1}], default: short}
`

const versionOne = `{"notes": 1, "model": "reader",
  "tools": {"order_get": {"hash": "3ac9b755c1733eb2", "effect": "write", "quote": "Its ID", "requests": ["where is it"], "comment": "checked"}},
  "findings": [{"rule": "vague-name", "tools": ["order_get"], "hashes": ["3ac9b755c1733eb2"], "quote": "order_get", "model": "other"}],
  "compared": [{"tools": ["order_get", "crm/order"], "hashes": ["3ac9b755c1733eb2", "0011223344556677"]}]}`

func attach(t *testing.T, text string) (*catalog.Tool, error) {
	source, err := document.ParseText("shop.json", text)
	if err != nil {
		return nil, err
	}
	file, err := decode(source)
	if err != nil {
		return nil, err
	}
	c := catalog.New(catalogtest.Server(t, "shop.yaml", shop))
	newSet(map[string]*File{"shop": file}, c).Attach()
	return c.Tools[0], nil
}

// The hash is written out, since users' notes hold it and would all go stale if it changed.
func TestVersionOneApplies(t *testing.T) {
	tool, err := attach(t, versionOne)
	if err != nil {
		t.Fatal(err)
	}
	if !tool.HasNotes() || tool.Notes.Quote != "Its ID" || len(tool.Noted) != 1 || tool.Noted[0].Model != "other" {
		t.Errorf("the tool, whose hash is %s, has %+v and %+v", TextHash(tool), tool.Notes, tool.Noted)
	}
}

func TestEachTextThatAModelReadsIsInTheHash(t *testing.T) {
	hash := func(text string) string { return TextHash(catalogtest.Server(t, "shop.yaml", text).Tools[0]) }
	for _, word := range []string{"order_get", "Order", "one", "[id", "integer", "Its", "long", "const: 1", "default: short"} {
		if hash(strings.Replace(shop, word, word+"2", 1)) == hash(shop) {
			t.Errorf("a change to %q keeps the hash", word)
		}
	}
}

func TestASlipInACorrectionIsNamed(t *testing.T) {
	for want, edit := range map[string][2]string{
		`did you mean "requests"`: {"requests", "request"},
		`shop.json:2:`:            {`"write"`, `"wrote"`},
		`shop.json:3:`:            {"vague-name", "confusable-tools"},
		`one hash for each tool`:  {`"tools": ["order_get"], `, `"tools": ["order_get", "b"], `},
		`not a file of notes`:     {`"notes": 1,`, ""},
	} {
		if _, err := attach(t, strings.Replace(versionOne, edit[0], edit[1], 1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", edit, err, want)
		}
	}
}

func FuzzNotes(f *testing.F) {
	f.Add(versionOne)
	f.Fuzz(func(t *testing.T, text string) {
		tool, err := attach(t, text)
		if err != nil {
			return
		}
		for _, noted := range tool.Noted {
			if _, found := Find(tool, noted.Quote); !found {
				t.Errorf("the quotation %q is not in the tool", noted.Quote)
			}
		}
	})
}
