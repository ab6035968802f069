title: {en: Request a refund, zh: 申请退款}
description: The customer wants money back for an order.
topics: [refund]
examples: [
  I'd like a refund, refund my order, I want my money back, please refund me, give me a refund for this,
  申请退款, 帮我退款, 我想退钱, 把钱退给我, 这单退款,
  ]
slots:
  reason: {type: text, title: {en: reason, zh: 原因}}
steps:
  - call: find_order
  - if: order.status in ["unpaid", "paid"]
    then:
      - call: cancel_found_order
      - end: true
  - call: pick_sent_items
  - collect: reason
    ask: {en: What went wrong?, zh: 请问退款原因是什么？}
  - action: quote_refund
    with: {order_id: "{{ order.id }}", ref: "{{ order.ref }}", lines: "{{ lines }}"}
    save: quote
    on_error:
      - handoff: "Refund {{ picked }} of order {{ order.id }}: {{ reason }} ({{ error.code }})"
  - confirm:
      en: "Refund {{ quote.amount }} {{ quote.currency }} for {{ picked }} of order {{ order.id }}? Reason: {{ reason }}"
      zh: "确认为订单 {{ order.id }} 的 {{ picked }} 退款 {{ quote.amount }} {{ quote.currency }} 吗？原因：{{ reason }}"
  - action: create_refund
    with: {order_id: "{{ order.id }}", ref: "{{ order.ref }}", quote: "{{ quote }}", reason: "{{ reason }}"}
    save: refund
    # The goods have not come back, so a supervisor decides. To let small ones through, add `if: quote.amount > 20`.
    approval:
      ask:
        en: "Refund {{ quote.amount }} {{ quote.currency }} for {{ picked }} of order {{ order.id }}? Reason: {{ reason }}"
        zh: "是否为订单 {{ order.id }} 的 {{ picked }} 退款 {{ quote.amount }} {{ quote.currency }}？原因：{{ reason }}"
    on_error:
      - if: error.code == "declined"
        then:
          - say: {en: "Sorry, we could not approve that refund.", zh: 抱歉，这笔退款没有通过审核。}
          - end: true
      - handoff: "Refund {{ picked }} of order {{ order.id }}: {{ reason }} ({{ error.code }})"
  - if: refund and refund.get("needs_staff")
    then:
      - handoff: "The refund of {{ quote.amount }} {{ quote.currency }} for order {{ order.id }} was made, and its payment failed"
  - say:
      en: "{{ quote.amount }} {{ quote.currency }} is on its way back to you."
      zh: "{{ quote.amount }} {{ quote.currency }} 将原路退回。"
