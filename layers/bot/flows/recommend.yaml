title: {en: Recommend something, zh: 推荐商品}
description: The customer wants to see products, or ideas for what to buy.
examples:
  - recommend something
  - what do you sell
  - show me your products
  - any suggestions for a gift
  - what should I buy
  - what's popular
  - I'm looking for a teapot
  - 推荐点东西
  - 有什么推荐的
  - 你们卖什么
  - 看看商品
  - 送礼买什么好
  - 有哪些热销的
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
