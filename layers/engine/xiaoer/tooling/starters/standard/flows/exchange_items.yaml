title: {en: Exchange an item, zh: 换货}
description: The customer wants items swapped for another size, colour or model.
topics: [exchange]
examples: [
  id rather just have another one, i would prefer a new one,
  I want to exchange an item, swap it for a bigger size, can you exchange this for another colour, start an exchange,
  I need a different size instead,
  我要换货, 申请换货, 想换个大一码的, 帮我换个颜色, 尺码不对要换,
  ]
slots:
  wanted: {type: text, title: {en: replacement, zh: 要换成的商品}}
steps:
  - call: find_order
  - call: pick_sent_items
  - collect: wanted
    ask: {en: "Would you like the same again, or something else? Tell me what.", zh: 想换同款，还是别的款式？请告诉我。}
  - confirm:
      en: "Ask to exchange {{ picked }} from order {{ order.id }}? You would like: {{ wanted }}"
      zh: "确认申请更换订单 {{ order.id }} 的 {{ picked }} 吗？换成：{{ wanted }}"
  - action: request_return
    with: {order_id: "{{ order.id }}", ref: "{{ order.ref }}", lines: "{{ lines }}", note: "Exchange for: {{ wanted }}"}
    on_error:
      - handoff: "Exchange {{ picked }} from order {{ order.id }} for: {{ wanted }} ({{ error.code }})"
  - say:
      en: Your exchange is requested. We will tell you how to send it back.
      zh: 换货申请已提交，我们会通知您如何寄回。
