title: {en: Cancel an order, zh: 取消订单}
description: The customer wants to cancel an order that has not shipped.
examples:
  - cancel an order
  - I want to cancel the order
  - please cancel order A1003
  - call off my purchase
  - I ordered by mistake, cancel it
  - stop my order from shipping
  - 取消订单
  - 我想取消这个订单
  - 把A1003取消掉
  - 下错单了，帮我撤销
  - 这单不要发货了
steps:
  - call: find_order
  - if: order.status != "paid"
    then:
      - say:
          en: "Order {{ order.id }} is {{ order.status_text }}, so it can't be cancelled."
          zh: "订单 {{ order.id }} {{ order.status_text }}，无法取消。"
      - end: true
  - confirm:
      en: "Cancel order {{ order.id }} ({{ order.product }}) and return ¥{{ order.total }}?"
      zh: "确认取消订单 {{ order.id }}（{{ order.product }}）并退回 ¥{{ order.total }} 吗？"
  - action: cancel_order
    with: {order_id: "{{ order.id }}"}
  - say: {en: "Order {{ order.id }} is cancelled.", zh: "订单 {{ order.id }} 已取消。"}
