title: {en: Change the address, zh: 修改地址}
description: The customer wants an order delivered somewhere else.
examples: [
  change my delivery address, update the shipping address, I gave the wrong address, send it to another address,
  "I've moved, can you deliver to my new place", ship it to my office instead, the address on my order is wrong,
  change the address of order A1005, redirect the parcel, edit where it gets delivered,
  change the address to 9 Elm Road,
  修改收货地址, 改地址, 地址填错了, 我想换个收货地址, 寄到别的地方, 我搬家了，寄到新家吧, 能改寄到公司吗, 门牌号写错了,
  订单A1005改一下地址, 收货信息要改, 地址改成南京市中山路9号,
  ]
slots:
  address:
    type: address
    title: {en: address, zh: 地址}
steps:
  - call: find_order
  - collect: address
    ask: {en: "What is the new address?", zh: 请问新的地址是什么？}
  - confirm: {en: "Send order {{ order_id }} to {{ address }}?", zh: "确认把订单 {{ order_id }} 改寄到 {{ address }} 吗？"}
  - action: change_address
    with: {order_id: "{{ order_id }}", address: "{{ address }}"}
  - say: {en: It will go there., zh: 已经改好了。}
