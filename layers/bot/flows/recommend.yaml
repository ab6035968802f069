title: {en: Recommend something, zh: 推荐商品}
description: The customer wants to see products, or ideas for what to buy.
topics: [recommend]
examples: [
  recommend something, what do you sell, show me your products, any suggestions for a gift, what should I buy,
  what's popular, I'm looking for a teapot, whats good here, need a present for my mum, got anything nice,
  help me pick something, reccomend me a tea, what are your bestsellers, im looking for a teapot,
  i want to buy some tea, anything new in, what should a beginner get, browse the shop,
  推荐点东西, 有什么推荐的, 你们卖什么, 看看商品, 送礼买什么好, 有哪些热销的, 有啥好东西, 想给朋友挑个礼物,
  哪款卖得最好, 帮我挑一个, 想买点茶叶, 有茶壶卖吗, 推见几款, 有没有 gift 推荐, 新手买什么合适, 店里都有什么,
  what do people usually buy, no idea where to start, surprise me with something, ideas for a housewarming,
  something nice for a colleague, what would you pick, what is worth trying, got a favourite,
  不知道买啥好, 大家一般买什么, 给点建议呗, 过节送点啥, 来点店里的招牌, 随便推荐一个, 送领导什么合适, 有啥值得买的,
  ]
steps:
  - action: list_products
    save: products
  - say: {en: Here is what we have in stock. Pick one to ask about it., zh: 这些都有现货，点一件就可以咨询。}
  - each: products | selectattr("stock")
    as: product
    do:
      - say: ""
        card:
          title: "{{ product.name }}"
          content: "{{ product.about }}"
          object: {type: product, id: "{{ product.id }}"}
