title: {en: Request a refund, zh: 申请退款}
description: The customer wants money back for an order.
topics: [refund, return_item, faulty_item]
examples: [
  I'd like a refund, refund my order, refund order A1002, I want my money back, can you refund me,
  start a refund, I need to return this and get refunded, money back pls, can u refund me,
  i wanna return this and get refunded, "it arrived broken, I need my money returned", reimburse me,
  refnd my order, start a return for my order, wrong item came and I'm sending it back,
  the teapot is cracked and I don't want to keep it, get me a refund on that, open a refund request,
  "the quality is awful, pay me back",
  申请退款, 帮我退款, 我想退钱, 把钱退给我, 订单A1002退款, 我想退货退款, 这单给我退了吧, 东西坏了要退,
  收到的货有问题，退钱, 我想把这个退掉, 帮我办个退货退款, 我要退宽, 帮我 refund 这单, 质量太差，退了,
  发错货了，我要退, 退款,
  i want my money back, id like to return the item, refund pls, the item is rubbish take it back and refund me,
  doesnt fit so im sending it back, start a return for my item, no replacement just give me a refund,
  item arrived broken and i want to be paid back, got it yesterday and dont want to keep it,
  can u refund the item if i post it back today, not as described so im returning this,
  need to send my item back for a full refund, have someone collect it and put the money back on my card,
  not happy with the item please reimburse me,
  我要退货退款, 商品不喜欢想退了, 质量太差了退钱, 收到的商品帮我办下退货, 不换了直接退款吧, 商品是坏的把钱退我,
  试了不合适我寄回去你们退钱, 这个商品申请退款, 跟图片差太多我要退, 商品到手不想留了退掉, 东西拿走钱还我,
  麻烦给商品走个七天无理由退货, 昨天签收的那个给我退了吧, 商品不好用要求全额退款,
  ]
slots:
  reason: {type: text, title: {en: reason, zh: 原因}}
  photo: {type: image}
steps:
  - call: find_order
  - if: order.status in ["refunded", "cancelled"]
    then:
      - say:
          en: "Order {{ order.id }} is already {{ order.status_text }}, so there is nothing to refund."
          zh: "订单 {{ order.id }} {{ order.status_text }}，无需再退款。"
      - end: true
  - collect: reason
    ask: {en: "What went wrong?", zh: 请问退款原因是什么？}
  - set: {is_large: "{{ order.total > 500 }}"}
  - if: is_large
    then:
      - collect: photo
        ask: {en: "If it is damaged, please send a photo.", zh: 如果商品有损坏，请发一张照片。}
        optional: true
  - confirm:
      en: "Refund ¥{{ order.total }} for order {{ order.id }} ({{ order.product }})? Reason: {{ reason }}"
      zh: "确认为订单 {{ order.id }}（{{ order.product }}）退款 ¥{{ order.total }} 吗？原因：{{ reason }}"
  - action: create_refund
    with: {order_id: "{{ order.id }}", amount: "{{ order.total }}", reason: "{{ reason }}"}
    approval:
      if: is_large
      ask:
        en: "Refund ¥{{ order.total }} for order {{ order.id }}? Reason: {{ reason }}"
        zh: "是否同意为订单 {{ order.id }} 退款 ¥{{ order.total }}？原因：{{ reason }}"
    save: refund
    on_error:
      - if: error.code in ["declined", "expired"]
        then:
          - say: {en: "Sorry, your refund for order {{ order.id }} was not approved.", zh: "抱歉，订单 {{ order.id }} 的退款没有通过审批。"}
        else:
          - say: {en: "Sorry, that order can't be refunded.", zh: 抱歉，这个订单无法退款。}
  - say:
      en: "Refund {{ refund.id }} of ¥{{ refund.amount }} is on its way."
      zh: "退款 {{ refund.id }}（¥{{ refund.amount }}）已提交，将原路退回。"
  - reply: send_notification
    with: {message: "Refund {{ refund.id }}: ¥{{ refund.amount }} for order {{ order.id }}. Reason: {{ reason }}"}
  - reply: email_receipt
    with:
      to: "{{ customer.email }}"
      order_id: "{{ order.id }}"
      refund_id: "{{ refund.id }}"
      amount: "{{ refund.amount }}"
  - if: is_large
    then:
      - say: {en: Please post the goods back to us., zh: 请把商品寄回给我们。}
      - wait: {event: return_arrived, timeout: 14d, if: event.order_id == order.id}
        save: parcel
      - if: parcel
        then:
          - say: {en: "Your return for order {{ order.id }} has arrived. Thank you!", zh: "订单 {{ order.id }} 的退货已收到，谢谢！"}
        else:
          - say:
              en: "Your return for order {{ order.id }} has not reached us yet. Please post it soon."
              zh: "我们还没有收到订单 {{ order.id }} 的退货，请尽快寄回。"
