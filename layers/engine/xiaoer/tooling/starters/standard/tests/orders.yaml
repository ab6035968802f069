# These run without the shop: `stubs` stand in for its actions.
- name: a guest tracks an order
  guest: true
  stubs:
    find_customer: {id: "guest:1"}
    get_order: &order
      {id: "1001", ref: r1, customer_id: "guest:1", placed_at: "2026-01-05", status: paid, summary: Mug, total: 12.00 USD,
       address: null, items: [{id: i1, name: Mug, quantity: 1}], parcels: [], refunds: [], returns: []}
  turns:
    - {user: where is my order, asks: order_id}
    - {user: "1001", asks: contact}
    - {user: ann@example.com, calls: [find_customer, get_order], says: being prepared}

- name: 游客取消订单
  guest: true
  stubs:
    find_customer: {id: "guest:1"}
    get_order: *order
    cancel_order: {}
  turns:
    - {user: 取消订单, asks: order_id}
    - {user: "1001", asks: contact}
    - {user: ann@example.com, says: 确认取消订单 1001}
    - {user: 确认, says: 已提交取消}
