title: {en: Cancel an order, zh: 取消订单}
description: The customer wants to cancel an order that has not shipped.
topics: [cancel_order]
examples: [
  cancel an order, I want to cancel the order, please cancel order A1003, call off my purchase,
  "I ordered by mistake, cancel it", stop my order from shipping, "dont ship it, I changed my mind",
  I ordered by mistake, cancle my order, scrap that order, can u stop the order before it goes out,
  "I bought it twice, cancel one", withdraw my order pls, I no longer need what I ordered,
  void the order I just placed,
  取消订单, 我想取消这个订单, 把A1003取消掉, 下错单了，帮我撤销, 这单不要发货了, 这单不想要了，撤了吧,
  拍错了帮我取消, 别发货了, 手滑下错单了, 把刚下的单撤掉, 取消定单, 帮我 cancel 这个 order, 买重复了，取消一单,
  我不想买了,
  cancel my order, dont send the item i changed my mind, ordered by mistake pls undo it, stop my item before it ships,
  i no longer need the item so cancel it, oops bought it twice scrap the second one,
  can u call off the order for the item, hasnt shipped yet so just forget the whole order,
  found the item cheaper elsewhere please cancel, id like to withdraw the order i just placed,
  tell the warehouse not to send my item at all, sick of waiting cancel it, void the item order,
  my kid placed this and i want it stopped,
  商品别发了我不要了, 拍错了帮我撤掉, 趁商品还没发货给我取消吧, 手滑下了两单去掉一单, 刚买的商品不想要了别寄,
  不等了这单直接取消, 麻烦把商品订单关了, 小孩乱点的帮忙作废, 商品在别处买到了不用发了, 还没出库的话就不要了,
  我想撤销那个商品的订单, 后悔了这单不买了, 跟仓库说下商品不用寄了我要取消,
  ]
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
