title: {en: Damaged or missing item, zh: 破损或少件}
description: Something in an order arrived damaged, is the wrong thing, or did not arrive.
topics: [faulty_item, missing_item]
examples: [
  an item is missing from my parcel, part of my order did not come, I want to report a damaged item,
  the box was crushed and the contents are dented, you sent the wrong thing,
  少发了一件, 包裹里缺东西, 收到的商品有破损, 漏发了, 收到的不是我买的,
  ]
slots:
  problem: {type: text, title: {en: problem, zh: 问题}}
steps:
  - call: find_order
  - call: pick_sent_items
  - collect: problem
    ask: {en: "I'm sorry about that. What exactly is wrong?", zh: 非常抱歉。请问具体是什么情况？}
  - action: report_problem
    with: {order_id: "{{ order.id }}", ref: "{{ order.ref }}", lines: "{{ lines }}", problem: "{{ problem }}"}
    unconfirmed: true  # it only tells the shop
    on_error:
      - handoff: "A problem with {{ picked }} of order {{ order.id }}: {{ problem }}"
  - say:
      en: "I have reported it for {{ picked }}, and we will be in touch."
      zh: "已为您登记 {{ picked }} 的问题，我们会尽快联系您。"
