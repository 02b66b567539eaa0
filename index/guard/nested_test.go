package guard_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/index/guard"
)

const nestedTools = `
tools:
  - name: find
    annotations: {readOnlyHint: true}
    inputSchema:
      type: object
      properties:
        shop_id: {type: string}
        filter: {anyOf: [{$ref: "#/$defs/filter"}, {type: "null"}]}
        sort: {$ref: "#/$defs/filter"}
        lines: {type: array, items: {properties: {sku: {type: string}, shop_id: {type: string}}}}
        again: {$ref: "#/properties/lines"}
        shop: {$ref: "#/$defs/entity"}
        product: {$ref: "#/$defs/entity"}
        where: {type: object}
        a.b: {type: string}
      $defs:
        filter: {type: object, properties: {shop_id: {type: string}, status: {type: string}, owner: {type: integer}}}
        entity: {type: object, properties: {id: {type: string}, shop: {$ref: "#/$defs/entity"}}}
`

func TestNestedParameters(t *testing.T) {
	const refused = ""
	for entry, calls := range map[string]map[string]string{
		`bind: {shop_id: tenant}`: {
			`{"filter":{"status":"a"}}`: `{"filter":{"status":"a"},"shop_id":"acme"}`,
			`{"product":{"id":"7"}}`:    `{"product":{"id":"7"},"shop_id":"acme"}`,

			`{"filter":{"shop_id":"rival"}}`: refused, `{"lines":[{"sku":"a"},{"shopId":"rival"}]}`: refused,
			`{"where":{"$or":[{"shop_id":"rival"}]}}`: refused, `{"filter[shop_id]":"rival"}`: refused,
			`{"shop":{"id":"rival"}}`: refused,
		},
		`bind: {filter.shop_id: tenant, filter.owner: user, lines.shop_id: tenant, where.shop_id: tenant}`: {
			`{"filter":null}`: `{"filter":{"owner":17,"shop_id":"acme"},"where":{"shop_id":"acme"}}`,
			`{"lines":[{},{"sku":"a"}],"sort":{"owner":1}}`: `{"lines":[{"shop_id":"acme"},{"sku":"a","shop_id":"acme"}],` +
				`"sort":{"owner":1},"filter":{"owner":17,"shop_id":"acme"},"where":{"shop_id":"acme"}}`,

			`{"filter":{"Owner":1}}`: refused, `{"Filter":{}}`: refused, `{"where":[]}`: refused, `{"shop_id":"rival"}`: refused,
		},
		`bind: {shop_id: tenant}, arguments: [sort, sort.shop_id, filter.status]`: {
			`{"sort":{"shop_id":"b","owner":1}}`: `{"sort":{"shop_id":"b","owner":1},"shop_id":"acme"}`,
			`{"filter":{"status":"a"}}`:          `{"filter":{"status":"a"},"shop_id":"acme"}`,

			`{"filter":{"owner":1}}`: refused, `{"filter":{"shop_id":"b"}}`: refused,
		},
		`arguments: [filter, sort]}, {match: "*", arguments: [filter.status]`: {
			`{"filter":{"status":"a"}}`: `{"filter":{"status":"a"}}`, `{"filter":{"owner":1}}`: refused, `{"sort":{}}`: refused,
		},
		`bind: {a.b: tenant}`: {`{}`: `{"a.b":"acme"}`},
	} {
		session := must(newGuard(nestedTools, "tools: [{match: shop/find, "+entry+"}]", guard.Options{}).Session(ann))
		for given, sent := range calls {
			verdict := session.Check(t.Context(), call("find", given))
			if string(verdict.Arguments) != sent || sent == refused && verdict.Outcome != guard.InvalidArguments {
				t.Errorf("with %s, %s gives %s%s", entry, given, verdict.Arguments, verdict.Reason)
			}
		}
	}
}

func TestTheModelSeesNoNestedParameterThatItMayNotGive(t *testing.T) {
	for _, c := range []struct {
		entry         string
		format        int
		shown, hidden string
	}{
		{`bind: {shop_id: tenant}`, 2, `"entity":{"type":"object","properties":{"id"`, `shop_id`},
		{`bind: {shop_id: tenant}`, 2, `"shop":{"type":"object","properties":{"shop"`, `shop_id`},
		{`bind: {filter.owner: user}`, 3, `"status":{"type":"string"},"owner"`, `"anyOf":[{"$ref"`},
		{`arguments: [lines.sku, again]`, 3, `"items":{"properties":{"sku":{"type":"string"}}}`, `#/properties`},
		{`arguments: [lines.sku, again]`, 3, `"shop_id"`, `filter`},
	} {
		b := newGuard(nestedTools, "tools: [{match: shop/find, "+c.entry+"}]", guard.Options{}).Bundle()
		schema := string(must(must(b.Surface(ann)).Load("shop/find")).InputSchema)
		if !strings.Contains(schema, c.shown) || strings.Contains(schema, c.hidden) || b.FormatVersion() != c.format {
			t.Errorf("%s gives format %d and %s", c.entry, b.FormatVersion(), schema)
		}
	}
}

func TestBuildingRefusesANestedRestrictionThatCannotHold(t *testing.T) {
	tools := strings.Replace(nestedTools, "filter: {type: object,", "filter: {type: object, required: [shop_id],", 1)
	for entry, wanted := range map[string]string{
		`bind: {shop_id: tenant}`:       `"filter.shop_id" for one that is filled in`,
		`bind: {filter.shopid: tenant}`: `in filter: unknown parameter "shopid"; did you mean "shop_id"`,
		`bind: {shop_id.x: tenant}`:     `in shop_id: unknown parameter`,
		`arguments: [filter.status]`:    `"filter.shop_id" can no longer be given`,
	} {
		_, err := tryBuild(tools, "tools: [{match: shop/find, "+entry+"}]")
		if !strings.Contains(fmt.Sprint(err), wanted) {
			t.Errorf("%s: %v", entry, err)
		}
	}
}
