package infer_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/meaning/infer"
	"github.com/toolcrib/toolcrib/internal/text/sentence"
)

func TestSummary(t *testing.T) {
	for _, c := range []struct{ description, want string }{
		{"", "Order get."},
		{"get one order", "Get one order."},
		{"Get an order, e.g. the latest. Returns its lines.", "Get an order, e.g. the latest."},
		{"Get an order by\n  its number.\r\nArgs:\n  id: the number", "Get an order by its number."},
		{"This tool gets an order.", "Gets an order."},
		{"Use this tool to quickly get an order.", "Quickly get an order."},
		{"Shop | Get an order\nErrors:\n400: Bad request", "Get an order."},
		{"## Purpose\n\n📦 **Get** an [order](https://example.com/a) by `id`.", "Get an order by id."},
		{"<purpose>Get an order.</purpose>", "Get an order."},
		{"IMPORTANT: you must sign in first. Gets an order.", "Gets an order."},
		{"1. Get an or\u200bder\x1b.", "Get an order."},
		{
			"Get an order with its lines, taxes and shipping address, including the gift notes that the buyer left " +
				"and every change that was made since.", "Get an order with its lines, taxes and shipping address.",
		},
		{"查询订单。返回订单的全部明细。", "查询订单。"},
		{"[商店]-交易-订单管理-查询订单详情-该接口用于按编号查询订单，支持批量", "查询订单详情。"},
		{"[order desk] 查询订单", "查询订单。"},
		{"[Orders] Lines of an order", "Lines of an order."},
		{"当用户询问订单时使用此工具。按编号查询订单", "按编号查询订单。"},
	} {
		got := infer.Summary(newTool(t, "order_get", c.description, ""), nil)
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.description, got, c.want)
		}
	}
}

func TestSummarySkipsBoilerplate(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"order_get", "Provides access to the shop. Get one ", ".", "Get one order."},
		{"order_get", "本工具属于商店服务。查询", "。", "查询order。"},
		// The shared sentence is the only one that says what these siblings do.
		{"order_forward", "Forward a message. The sender is the ", ".", "Forward a message."},
	} {
		var descriptions []string
		for _, noun := range []string{"order", "refund", "ticket"} {
			descriptions = append(descriptions, c.before+noun+c.after)
		}
		got := infer.Summary(newTool(t, c.name, descriptions[0], ""), sentence.NewBoilerplate(descriptions))
		if got != c.want {
			t.Errorf("%q: got %q, want %q", descriptions[0], got, c.want)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("order_get", "Use this tool to list, add or remove (some) `x` [a](b) <c>: DELETE it. Does not modify")
	f.Add("查询订单", "[商店]-交易-订单-删除订单-根据编号，不会修改，包括")
	f.Add("to_file", strings.Repeat("export a, ", 60)+"to file")
	tool := newTool(f, "x", "", "")
	f.Fuzz(func(t *testing.T, name, description string) {
		tool.Name, tool.Description = name, description
		found := infer.Tool(tool, nil)
		if found.Action == "" || found.Firm && found.Evidence.Node == nil || found.Evidence.String() == "" {
			t.Errorf("incomplete: %+v", found)
		}
		summary := infer.Summary(tool, nil)
		if !utf8.ValidString(summary) || utf8.RuneCountInString(summary) > 122 ||
			strings.ContainsFunc(summary, unicode.IsControl) {
			t.Errorf("unclean summary %q", summary)
		}
	})
}
