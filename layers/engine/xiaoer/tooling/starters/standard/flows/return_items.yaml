title: {en: Return an item, zh: 退货}
description: The customer wants to send items back.
topics: [return_item]
examples: [
  I want to return an item, start a return, I'd like to send this back, return part of my order, I need a return label,
  我要退货, 申请退货, 想把东西寄回去, 退其中一件, 帮我办退货,
  ]
slots:
  reason: {type: text, title: {en: reason, zh: 原因}}
steps:
  - call: find_order
  - if: order.status in ["unpaid", "paid"]
    then:
      - say: {en: "It has not shipped, so there is nothing to send back.", zh: 这个订单还没发货，不用寄回。}
      - call: cancel_found_order
      - end: true
  - call: pick_sent_items
  - collect: reason
    ask: {en: Why are you sending it back?, zh: 请问退货原因是什么？}
  - confirm:
      en: "Ask to return {{ picked }} from order {{ order.id }}? Reason: {{ reason }}"
      zh: "确认申请退回订单 {{ order.id }} 的 {{ picked }} 吗？原因：{{ reason }}"
  - action: request_return
    with: {order_id: "{{ order.id }}", ref: "{{ order.ref }}", lines: "{{ lines }}", note: "{{ reason }}"}
    on_error:
      - handoff: "Return {{ picked }} from order {{ order.id }}: {{ reason }} ({{ error.code }})"
  - say:
      en: Your return is requested. We will tell you how to send it back.
      zh: 退货申请已提交，我们会通知您如何寄回。
