package serve

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestAConfigStricterThanTheBundleIsRefused(t *testing.T) {
	const starts = "<nil>"
	for text, want := range map[string]string{
		`tools: [{match: shop/order_note, approval: required}]`:                      "shop/order_note (approval)",
		`tools: [{match: shop/order_get, effect: write}]`:                            "shop/order_get (effect)",
		`tools: [{match: shop/order_get, scopes: [orders]}]`:                         "shop/order_get (scopes)",
		`tools: [{match: shop/order_get, tenants: [acme]}]`:                          "shop/order_get (tenants)",
		`tools: [{match: shop/order_get, calls_per_minute: 9}]`:                      "shop/order_get (calls_per_minute)",
		`tools: [{match: shop/order_track, calls_per_minute: 1}]`:                    "shop/order_track (calls_per_minute)",
		`routes: {support: {allow: ["*"], deny: [shop/order_poke]}}`:                 "shop/order_poke (routes)",
		`tools: [{match: shop/order_get, bind: {id: user}}]`:                         "shop/order_get (bind)",
		`tools: [{match: shop/order_get, arguments: [id]}]`:                          "shop/order_get (arguments)",
		`tools: [{match: shop/order_note, idempotency_key: id}]`:                     "shop/order_note (idempotency_key)",
		`routes: {sales: {allow: ["*"]}}`:                                            "(routes)",
		`tools: [{match: shop/order_track, calls_per_minute: 3}]`:                    starts,
		`tools: [{match: shop/payroll_get, approval: required}]`:                     starts,
		`tools: [{match: "*", approval: required}, {match: shop/*, approval: none}]`: starts,
		`servers: {}`: starts,
	} {
		r, options := newRig(t)
		r.deploy(&options, shopBundle(), text)
		r.want(fmt.Sprint(run(t.Context(), strings.NewReader(""), io.Discard, options)), want)
	}
}
