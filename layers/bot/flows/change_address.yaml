title: {en: Change the address, zh: 修改地址}
description: The customer wants an order delivered somewhere else.
topics: [change_address]
examples: [
  change my delivery address, update the shipping address, I gave the wrong address, send it to another address,
  "I've moved, can you deliver to my new place", "ive moved, pls deliver to my new place",
  can u ship it to my office instead, chnage adress, the address on my order is wrong,
  fix the street number on my order, redirect the parcel to a different place, edit where it gets delivered,
  typo in my shipping address,
  修改收货地址, 改地址, 地址填错了, 我想换个收货地址, 寄到别的地方, 换个收货地址, 我搬家了，寄到新家吧,
  能改寄到公司吗, 改下地止, 门牌号写错了, 帮我 change 一下 address, 收货信息要改, 寄到别的地方去,
  ]
slots:
  address: {type: text, title: {en: address, zh: 地址}}
steps:
  - call: find_order
  - if: order.status != "paid"
    then:
      - say:
          en: "Order {{ order.id }} is {{ order.status_text }}, so its address can't be changed."
          zh: "订单 {{ order.id }} {{ order.status_text }}，无法修改地址。"
      - end: true
  - collect: address
    ask: {en: "It is going to {{ order.address }}. What is the new address?", zh: "目前寄往{{ order.address }}。新的地址是？"}
    validate:
      if: 5 <= address | length <= 200
      else: {en: Please give the full address., zh: 请提供完整的地址。}
  - confirm:
      en: "Send order {{ order.id }} ({{ order.product }}, ¥{{ order.total }}) to {{ address }}?"
      zh: "确认把订单 {{ order.id }}（{{ order.product }}，¥{{ order.total }}）改寄到 {{ address }} 吗？"
  - action: change_address
    with: {order_id: "{{ order.id }}", address: "{{ address }}"}
  - say: {en: "Order {{ order.id }} will go to {{ address }}.", zh: "订单 {{ order.id }} 将寄往 {{ address }}。"}
