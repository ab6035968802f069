title: {en: Check an order, zh: 查询订单}
description: The customer wants to see their orders, or what state one is in.
examples:
  - what's the status of my order
  - check my order
  - show my orders
  - order status
  - did my order go through
  - has order A1003 been confirmed
  - look up an order for me
  - 查一下我的订单
  - 订单状态
  - 我的订单怎么样了
  - 看看我买了什么
  - 订单A1003是什么状态
  - 下单成功了吗
steps:
  - call: find_order
  - say:
      en: "Order {{ order.id }} ({{ order.product }}, ¥{{ order.total }}) is {{ order.status_text }}."
      zh: "订单 {{ order.id }}（{{ order.product }}，¥{{ order.total }}）{{ order.status_text }}。"
