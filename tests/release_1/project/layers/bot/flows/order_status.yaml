title: {en: Check an order, zh: 查询订单}
description: The customer wants to know where an order is.
examples:
  - where is my order
  - check my order
  - order status
  - has my order been sent yet
  - look up order A1234
  - 我的订单到哪了
  - 查一下订单
  - 订单发货了吗
  - 帮我看看订单A1234
slots:
  order_id: {type: text, pattern: 'A\d{4}', object: order}
steps:
  - collect: order_id
    ask: {en: "What is the order number? It looks like A1001.", zh: 请问订单号是多少？例如 A1001。}
  - action: get_order
    with: {order_id: "{{ order_id }}"}
    save: order
    on_error:
      - say: {en: I can't find that order., zh: 找不到这个订单。}
      - ask_again: order_id
  - say:
      en: "Order {{ order.id }} is {{ order.status }}."
      zh: "订单 {{ order.id }} {{ order.status }}。"
