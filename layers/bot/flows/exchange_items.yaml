title: {en: Exchange an item, zh: 换货}
description: The customer wants items swapped for another size, colour or model.
topics: [exchange]
examples: [
  id rather just have another one, i would prefer a new one,
  I want to exchange an item, swap it for a bigger size, can you exchange this for another colour, start an exchange,
  I need a different size instead,
  我要换货, 申请换货, 想换个大一码的, 帮我换个颜色, 尺码不对要换,
  i want to swap the item for another one, too small send me a size up, my item came broken and i need a replacement,
  exchange pls, can u switch the item i got for the black one, dont want my money back just one that works,
  id like to trade this for a different colour, the item is faulty replace it,
  got it today and need a smaller one instead, set up an exchange for my item, take this back and send a new one,
  item doesnt fit so lets swap it, you sent the wrong model please change it for the right one,
  hoping to get my item replaced as it died on day one,
  商品小了给我换大一码, 收到就是坏的换个新的吧, 这个商品帮我换成黑色, 不用退钱给我换一个就行, 商品有瑕疵麻烦调换一下,
  试了不合适想换个尺码, 帮我申请商品换货, 我寄回去你们重新发个好的, 刚到的商品想换另一款, 发错型号了给我换对的,
  商品用不了要求更换, 颜色不喜欢换一件呗, 亲把我收到的商品换一下,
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
