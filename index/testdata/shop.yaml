# The tools of the golden bundles.
tools:
  - name: order_get
    description: Get one order by its ID. Returns its lines and totals.
    inputSchema: {type: object, properties: {order_id: {type: string}}, required: [order_id]}
    annotations: {readOnlyHint: true}
  - name: order_cancel
    description: Cancel an order that has not shipped.
    inputSchema: {type: object, properties: {order_id: {type: string}, reason: {type: string}}, required: [order_id]}
    annotations: {destructiveHint: true}
  - name: parcel_track
    description: Track the parcel of an order.
    inputSchema: {type: object, properties: {number: {type: integer, maximum: 18446744073709551615}}}
    annotations: {readOnlyHint: true}
  - name: refund_create
    description: 为订单创建退款。
    inputSchema: {type: object, properties: {amount: {type: number, minimum: 0.10}}}
    _meta: {toolcrib: {scopes: [refunds:write]}}
  - name: stock_count
    description: Count the stock.
    inputSchema: not a schema
