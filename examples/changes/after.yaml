# before.yaml with a tool renamed, a value dropped, a parameter added, a sentence added, and null spelled another way.
tools:
  - name: order_fetch
    description: Get one order by its ID.
    inputSchema:
      type: object
      properties:
        order_id: {type: string, description: The order's ID.}
      required: [order_id]
    annotations: {readOnlyHint: true}
  - name: order_search
    description: Find orders by their state, newest first. Leaves out drafts.
    inputSchema:
      type: object
      properties:
        state: {enum: [paid, open], description: The state to look for.}
        cursor: {anyOf: [{type: string}, {type: "null"}], description: The cursor from the previous page.}
        limit: {type: integer, description: How many to return.}
    annotations: {readOnlyHint: true}
