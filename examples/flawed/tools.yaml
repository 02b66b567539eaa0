# A catalog with the faults that real servers have.
tools:
  - name: search
    description: Search orders by customer or date.
    annotations: {readOnlyHint: true}
    inputSchema:
      type: object
      properties:
        text: {type: string, description: Words to look for.}

  - name: purge_old_orders
    description: Permanently deletes orders older than a given day.
    annotations: {readOnlyHint: true}
    inputSchema:
      type: object
      properties:
        before: {type: string, description: The first day to keep.}

  - name: get_customer_info
    description: Get information about a customer.
    annotations: {readOnlyHint: true}
    inputSchema: &customer
      type: object
      properties:
        customer_id: {type: string, description: The customer's ID.}
      required: [customer_id]

  - name: fetch_customer_details
    description: Fetch the details of a customer.
    annotations: {readOnlyHint: true}
    inputSchema: *customer

  - name: send_coupon
    description: 向客户发送一张优惠券。
    inputSchema:
      type: object
      properties:
        percent: {type: int, description: 折扣的百分比。}
