package vague

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

func TestVagueness(t *testing.T) {
	for want, names := range map[Fault]string{
		NoObject: "search SEARCH run execute delete_many get_all quick_search search_v2 create_or_update 搜索",
		EmptyObject: "get_data get_stats get_list get_by_id getInfo update-status list_items update_data " +
			"handle_request execute_action search_query search_tool 获取信息",
		NoAction: "manage_users user_management FileManager db_utils shop_manage_stock handle_orders " +
			"order_operations manage_order_tool 管理订单",
		NoMeaning: "info status helper tool_2 my_tool foo gh_fs x 工具",
		NoFault: "get_order kill_process process_list process_refund handle_dialog get_user_manager " +
			"manager_update run_query execute_sql get_my_status query_metrics job_status get_lists list_services " +
			"get_state create_entry call_tool list_tools login ping echo navigate screenshot kv_get " +
			"payment_processor perform_backup web_search get_operation list_actions cancel_operation ls pwd 查询天气",
	} {
		for name := range strings.FieldsSeq(names) {
			n := reading.Vocabulary{}.Name(name, nil)
			got, word := Judge(&n)
			if got != want {
				t.Errorf("%s has fault %d at %q, want %d", name, got, word, want)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("manage_order", "Cancel or ship an order.")
	f.Add("查询", "[x]-查询-订单")
	f.Fuzz(func(t *testing.T, name, description string) {
		tool := reading.Vocabulary{}.Tool(&catalog.Tool{Name: name, Description: description})
		Judge(&tool.Name)
		opening := tool.Opening(nil)
		words.Camel.Join(Better(&tool.Name, &opening, []string{name}, func(string) bool { return true }))
		choice := reading.Vocabulary{}.Name(description, nil)
		for _, part := range Split(&tool.Name, &reading.Selector{Names: []reading.Name{choice, tool.Name}}) {
			if words.Pascal.Join(part) == "" {
				t.Errorf("%q splits into an empty name", name)
			}
		}
	})
}
