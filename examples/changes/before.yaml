# A server's tools before a change. after.yaml is the same server after it.
tools:
  - name: order_get
    description: Get one order by its ID.
    inputSchema:
      type: object
      properties:
        order_id: {type: string, description: The order's ID.}
      required: [order_id]
    annotations: {readOnlyHint: true}
  - name: order_search
    description: Find orders by their state, newest first.
    inputSchema:
      type: object
      properties:
        state: {enum: [open, paid, void], description: The state to look for.}
        cursor: {type: [string, "null"], description: The cursor from the previous page.}
    annotations: {readOnlyHint: true}
