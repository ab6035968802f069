title: {en: Cancel an order, zh: 取消订单}
description: The customer wants to cancel an order that has not shipped.
topics: [cancel_order]
examples: [
  cancel my order, I want to cancel an order, I ordered by mistake, please stop my order, call off my purchase,
  取消订单, 我想取消这个订单, 下错单了帮我撤销, 这单不要了别发货, 拍错了取消,
  ]
steps:
  - call: find_order
  - call: cancel_found_order
