title: {en: Track an order, zh: 查询订单和物流}
description: The customer wants to know what state an order is in, or where its parcel is.
topics: [order_status, track_parcel]
examples: [
  where is my order, check my order, order status, track my parcel, has my order shipped, tracking number please,
  when will it arrive, did my order go through,
  查订单, 我的订单怎么样了, 快递到哪了, 查物流, 发货了吗, 快递单号是多少, 什么时候能到,
  ]
steps:
  - call: find_order
  - say:
      en: "Order {{ order.id }} ({{ order.summary }}, {{ order.total }}) is {{ state }}."
      zh: "订单 {{ order.id }}（{{ order.summary }}，{{ order.total }}）{{ state }}。"
  - each: order.parcels
    as: parcel
    do:
      - say:
          en: "Parcel: {{ [parcel.carrier, parcel.number, parcel.url] | select | join(' ') }}"
          zh: "包裹：{{ [parcel.carrier, parcel.number, parcel.url] | select | join(' ') }}"
