# A shop's back office: three servers, two routes and two tenants.
servers:
  orders: {manifest: catalog/orders.json}
  refunds: {manifest: catalog/refunds.json}
  tickets: {manifest: catalog/tickets.json}

budgets: {tool: 400, total: 6000}
queries: queries.jsonl
require: [scopes]

# Later entries replace single values, add scopes and narrow tenants.
tools:
  - {match: orders/*, domain: orders, scopes: [orders:read]}
  - {match: refunds/*, domain: refunds, scopes: [refunds:read]}
  - {match: tickets/*, domain: support, scopes: [tickets:write]}
  - {match: orders/stock_*, domain: stock}
  - {match: orders/stock_adjust_level, scopes: [stock:write]}
  - {match: orders/customer_*, domain: customers}
  - {match: orders/customer_erase_data, scopes: [privacy:erase]}
  - {match: orders/wholesale_*, tenants: [acme]}
  - {match: orders/invoice_get_fapiao, tenants: [lotus]}
  - match: orders/shipment_track
    examples: [where is my package, 我的快递到哪了]
  - match: refunds/refund_request
    examples: [the customer wants their money back, 客户要求退款]
  - match: refunds/refund_approve
    scopes: [refunds:write]
    calls_per_minute: 10
    version: 2.1.0
  - match: refunds/payment_void
    scopes: [refunds:write]
    deprecated: use refunds/refund_approve
  - {match: refunds/refund_reject, scopes: [refunds:write]}
  - {match: refunds/credit_issue_voucher, approval: required}

roles:
  clerk: [orders:read, refunds:read, tickets:write]
  manager: [orders:read, refunds:read, refunds:write, stock:write, tickets:write]

routes:
  support:
    allow: [orders/*, tickets/*, refunds/refund_*, refunds/return_create_label, refunds/credit_*]
    deny: [orders/order_delete, orders/stock_adjust_level, refunds/refund_approve, refunds/refund_reject]
    pinned: [orders/order_get]
    active_tokens: 2000
  finance:
    allow: [refunds/*, orders/order_get, orders/order_search, orders/invoice_*]
    pinned: [refunds/refund_list_pending]
