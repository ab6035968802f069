description: Cancels `order`. Other flows call it.
steps:
  - if: order.status not in ["unpaid", "paid"]
    then:
      - say:
          en: "Order {{ order.id }} is {{ state }}, so it can't be cancelled."
          zh: "订单 {{ order.id }} {{ state }}，无法取消。"
      - end: task
  - confirm:
      en: "Cancel order {{ order.id }} ({{ order.summary }}, {{ order.total }})? What you have paid will be returned."
      zh: "确认取消订单 {{ order.id }}（{{ order.summary }}，{{ order.total }}）吗？已付的款项会原路退回。"
  - action: cancel_order
    with: {order_id: "{{ order.id }}", ref: "{{ order.ref }}"}
    save: cancelled
    on_error:
      - handoff: "Cancel order {{ order.id }} ({{ error.code }})"
  - say: {en: "Order {{ order.id }} is being cancelled.", zh: "订单 {{ order.id }} 已提交取消。"}
  - if: cancelled and cancelled.get("needs_staff")
    then:
      - handoff: "Order {{ order.id }} is cancelled, and its payment has not been returned"
