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
  i need to change the delivery address, send the item to my office instead, oops i put my old address,
  can u ship my item somewhere else, ive moved so please update where its going,
  wrong house number on the item order pls fix, redirect it to my mums place,
  wont be home so have the item go to another address, typo in my postcode needs correcting, new address for my item,
  dont deliver there use my other place, my item is set to go to the wrong flat change that,
  switch shipping to my home address, id like the item delivered to a friend instead,
  改下收货地址, 商品改寄到公司吧, 我搬家了商品送新地址, 门牌号写错了帮我改改, 这个商品换个地方收, 别寄学校了寄我家,
  商品帮我转寄到我妈那儿, 不小心选成以前的地址了, 麻烦更新一下商品的配送地址, 这几天不在家想送到别处,
  商品不要发原来那个地址了, 这单改送上海, 想把商品改成寄给朋友,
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
