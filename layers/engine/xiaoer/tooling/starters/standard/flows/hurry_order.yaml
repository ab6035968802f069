title: {en: Hurry an order, zh: 催发货}
description: The customer wants an order that has not shipped to be sent sooner.
topics: [dispatch_time]
examples: [
  please hurry my order, can you ship my order sooner, speed up my order, please rush this order, put my order first,
  催发货, 帮我催一下发货, 麻烦尽快发货, 能不能早点发出, 这单加急一下,
  ]
steps:
  - call: find_order
  - if: order.status != "paid"
    then:
      - say: {en: "Order {{ order.id }} is {{ state }}.", zh: "订单 {{ order.id }} {{ state }}。"}
      - end: true
  - action: hurry_order
    with: {order_id: "{{ order.id }}", ref: "{{ order.ref }}"}
    unconfirmed: true  # it only tells the shop
    on_error:
      - handoff: "Hurry order {{ order.id }}"
  - say:
      en: "I have asked for order {{ order.id }} to be sent as soon as it can be."
      zh: "已为订单 {{ order.id }} 催促发货。"
