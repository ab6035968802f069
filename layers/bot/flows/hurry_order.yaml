title: {en: Hurry an order, zh: 催发货}
description: The customer wants an order that has not shipped to be sent sooner.
examples: [
  please hurry my order, can you ship my order sooner, speed up my order, please rush this order, put my order first,
  催发货, 帮我催一下发货, 麻烦尽快发货, 能不能早点发出, 这单加急一下,
  给我优先发货, 着急用，快点发吧, 催下仓库, 今天能不能给我发出去, 催单,
  please hurry up with my order, can u chase the warehouse for me, need the item asap pls send it today,
  any chance you could ship my item sooner, bump mine to the front of the queue,
  its for a birthday so please rush the item, stop sitting on it and ship it already, expedite pls,
  give the packers a nudge about my item, im leaving friday so get it out before then, mark the item as urgent,
  id really appreciate a faster dispatch, tell them to get a move on with the item,
  cant wait much longer speed up sending my item,
  商品急用麻烦今天就发, 帮我跟仓库催催呗, 能不能先给我发这个商品, 赶紧发啊等不及了, 商品是送人的拜托早点寄, 加急加急,
  我的商品给安排优先出库吧, 过两天要出差了尽快发出哈, 别拖了快把商品寄出来, 亲帮忙插个队先发我的, 商品还没发帮我催下,
  我要催单, 麻烦让仓库抓紧打包我的商品,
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
