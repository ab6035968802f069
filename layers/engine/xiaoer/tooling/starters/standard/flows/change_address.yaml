title: {en: Change the address, zh: 修改地址}
description: The customer wants an order delivered somewhere else.
topics: [change_address]
examples: [
  change my delivery address, I gave the wrong address, send it to another address, update the shipping address,
  I have moved house,
  修改收货地址, 地址填错了, 我想换个地址, 改寄到别的地方, 我搬家了要改地址,
  ]
slots:
  street: {type: address, title: {en: street, zh: 详细地址}}
  city: {type: text, title: {en: city, zh: 城市}}
  region: {type: text, title: {en: state, zh: 省份}}
  postcode: {type: text, pattern: '[A-Z]{0,2}\d[A-Z\d]{1,5}(?:[ -]?[A-Z\d]{2,4})?', title: {en: postcode, zh: 邮编}}
steps:
  - call: find_order
  - if: order.status not in ["unpaid", "paid"]
    then:
      - say:
          en: "Order {{ order.id }} is {{ state }}, so its address can't be changed."
          zh: "订单 {{ order.id }} {{ state }}，无法修改地址。"
      - end: true
  - if: not order.address
    then:
      - handoff: "Order {{ order.id }} has no delivery address, and the customer wants to change it"
  - collect: street
    ask:
      en: "It is going to {{ order.address.street }}, {{ order.address.city }}. What is the new street address?"
      zh: "目前寄往{{ order.address.city }}{{ order.address.street }}。新的详细地址（区、街道和门牌号）是？"
    validate:
      if: 3 <= street | length <= 200
      else: {en: Please give the street and the number., zh: 请提供街道和门牌号。}
  - collect: city
    ask: {en: Which town or city?, zh: 哪个城市？}
  - set: {address: {street: "{{ street }}", city: "{{ city }}", region: "", postcode: ""}}
  # The country stays. A part that the old address lacks is not asked for.
  - if: order.address.region
    then:
      - collect: region
        ask: {en: "Which state or province? It is now {{ order.address.region }}.", zh: 哪个省份？}
      - set: {address: "{{ dict(address, region=region) }}"}
  - if: order.address.postcode
    then:
      - collect: postcode
        ask: {en: And the postcode?, zh: 邮编是多少？}
      - set: {address: "{{ dict(address, postcode=postcode) }}"}
  - confirm:
      en: "Send order {{ order.id }} to {{ [street, city, address.region, address.postcode] | select | join(', ') }}?"
      zh: "确认把订单 {{ order.id }} 改寄到 {{ [address.region, city, street, address.postcode] | select | join(' ') }} 吗？"
  - action: change_address
    with: {order_id: "{{ order.id }}", ref: "{{ order.ref }}", address: "{{ address }}"}
    on_error:
      - handoff: "Send order {{ order.id }} to {{ address.values() | select | join(', ') }} ({{ error.code }})"
  - say: {en: "Order {{ order.id }} will go to the new address.", zh: "订单 {{ order.id }} 将寄往新地址。"}
