title: {en: Check an order, zh: 查询订单}
description: The customer wants to see their orders, or what state one is in.
topics: [order_status]
examples: [
  what's the status of my order, check my order, show my orders, order status, did my order go through,
  has order A1003 been confirmed, look up an order for me, what have I ordered, list my purchases,
  look up my recent orders, is my order confirmed, chek my oder, order history pls,
  was my payment accepted for that order, can u see what state the order is in, pull up order A1001,
  查一下我的订单, 订单状态, 我的订单怎么样了, 看看我买了什么, 订单A1003是什么状态, 下单成功了吗, 看下我的单子,
  我都买过啥, 下单成功了没, 订单现在啥情况, 我的购买记录, 查查我最近的定单, check 一下我的 order,
  订单处理得怎么样了, 我有哪些订单,
  did my order for the item go through, what have i bought from you, is the item order cancelled or still open,
  page froze so not sure the order was placed, have i already ordered the item, got any open orders on my account,
  no confirmation email did u get my item order, pull up my purchase history, is my order for the item still active,
  did that cancellation actually work, list every item ive ordered, order status pls,
  just checking my item order is confirmed,
  看看我的订单, 商品下单成功了吗, 那个商品的订单是取消了还是还在, 刚才卡了不知道拍上没有, 我是不是买过这个商品,
  还有没完成的订单吗, 把我买的商品列出来, 查一下购买记录, 商品那单现在什么状态, 昨天那单取消成功没,
  你们收到我的商品订单了没, 我那笔订单还有效吧, 商品的单子是不是被关闭了,
  ]
steps:
  - call: find_order
  - say:
      en: "Order {{ order.id }} ({{ order.product }}, ¥{{ order.total }}) is {{ order.status_text }}. Address: {{ order.address }}."
      zh: "订单 {{ order.id }}（{{ order.product }}，¥{{ order.total }}）{{ order.status_text }}。收货地址：{{ order.address }}。"
