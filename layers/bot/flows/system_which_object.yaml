# Replaces a built-in phrase, so that a customer who has no card to send is offered some.
steps:
  - if: object_type == "product"
    then:
      - say: {en: "Which product do you mean? Please send me its card.", zh: 请问是哪个商品？请把它的卡片发给我。}
        buttons: [{title: {en: See the products, zh: 看看商品}, flow: recommend}]
    else:
      - say: {en: "Which order do you mean? Please type its number.", zh: 请问是哪个订单？请输入订单号。}
        buttons: [{title: {en: See my orders, zh: 查看我的订单}, flow: order_status}]
