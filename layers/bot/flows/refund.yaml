title: {en: Request a refund, zh: 申请退款}
description: The customer wants money back for an order.
examples:
  - I'd like a refund
  - refund my order
  - refund order A1002
  - I want my money back
  - can you refund me
  - start a refund
  - I need to return this and get refunded
  - 申请退款
  - 帮我退款
  - 我想退钱
  - 把钱退给我
  - 订单A1002退款
  - 我想退货退款
slots:
  reason: {type: text, title: {en: reason, zh: 原因}}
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
  - confirm:
      en: "Refund ¥{{ order.total }} for order {{ order.id }}? Reason: {{ reason }}"
      zh: "确认为订单 {{ order.id }} 退款 ¥{{ order.total }} 吗？原因：{{ reason }}"
  - action: create_refund
    with: {order_id: "{{ order.id }}", amount: "{{ order.total }}", reason: "{{ reason }}"}
    save: refund
    on_error:
      - say: {en: "Sorry, that order can't be refunded.", zh: 抱歉，这个订单无法退款。}
  - say:
      en: "Refund {{ refund.id }} of ¥{{ refund.amount }} is on its way."
      zh: "退款 {{ refund.id }}（¥{{ refund.amount }}）已提交，将原路退回。"
