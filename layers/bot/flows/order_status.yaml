title: {en: Check an order, zh: 查询订单}
description: The customer wants to see their orders, or what state one is in.
topics: [order_status, dispatch_time]
examples: [
  has that order been refunded, was I paid back for it, 那单退款成功了吗, 那个钱退回来了没有,
  what's the status of my order, check my order, show my orders, order status, did my order go through,
  has order A1003 been confirmed, look up an order for me, what have I ordered, list my purchases,
  look up my recent orders, is my order confirmed, chek my oder, order history pls,
  was my payment accepted for that order, can u see what state the order is in, pull up order A1001,
  查一下我的订单, 订单状态, 我的订单怎么样了, 看看我买了什么, 订单A1003是什么状态, 下单成功了吗, 看下我的单子,
  我都买过啥, 下单成功了没, 订单现在啥情况, 我的购买记录, 查查我最近的定单, check 一下我的 order,
  订单处理得怎么样了, 我有哪些订单,
  ]
steps:
  - call: find_order
  - say:
      en: "Order {{ order.id }} ({{ order.product }}, ¥{{ order.total }}) is {{ order.status_text }}."
      zh: "订单 {{ order.id }}（{{ order.product }}，¥{{ order.total }}）{{ order.status_text }}。"
