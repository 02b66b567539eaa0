package reading

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

func TestName(t *testing.T) {
	for want, names := range map[string]string{
		"update order": "update_order order_update orderUpdate EditOrder order-updater 修改订单",
		"get order": "get_order fetch_order_details order_getter get_order_by_id retrieve-an-order " +
			"获取订单详情",
		"list order (many)":       "list_orders orders_list get_order_list",
		"get order (many)":        "get_orders get_all_orders",
		"create comment issue":    "add_comment_to_issue",
		"get job run":             "get_job_run",
		"search order (many)":     "search_orders find_orders advanced_search_orders search_orders_v2",
		"analyze sale (many)":     "analyze_sales sales_analysis sales_analyzer_tool",
		"analyze risk":            "analyze_risk risk_assessment",
		"get log":                 "get_log get_logs",
		"create task list":        "task_list_create",
		"list file delete (many)": "list_files_to_delete",
	} {
		for name := range strings.FieldsSeq(names) {
			n := Vocabulary{}.Name(name, nil)
			got := n.Action + " " + strings.Join(n.Objects, " ")
			if n.Many {
				got += " (many)"
			}
			if got != want {
				t.Errorf("%s reads as %q, want %q", name, got, want)
			}
		}
	}
}

func TestSentence(t *testing.T) {
	for sentence, want := range map[string]string{
		"Retrieves a list of open orders for a customer.":   "[get] [open orders] [open order customer]",
		"Create or update a coupon.":                        "[create update] [coupon] [coupon]",
		"This tool gets details about an order, not a cart": "[get] [order] [order]",
		"Add a note or a tag to an order.":                  "[create] [note] [note tag order]",
		"[Shop] Cancel an order.":                           "[cancel] [order] [order]",
		"根据订单查询物流信息":                                        "[search] [shipment] [order shipment]",
		"刪除訂單":                                              "[delete] [order] [order]",
		"商店-订单管理-删除订单":                                      "[delete] [order] [order]",
	} {
		s := Vocabulary{}.Tool(&catalog.Tool{Description: sentence}).Opening(nil)
		var actions []string
		for _, verb := range s.Verbs {
			actions = append(actions, verb.Action)
		}
		got := fmt.Sprint(actions, s.Object, s.Terms)
		if got != want {
			t.Errorf("%s reads as %s, want %s", sentence, got, want)
		}
	}
}
