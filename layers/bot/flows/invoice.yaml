title: {en: Get an invoice, zh: 开发票}
description: The customer wants an invoice for an order.
topics: [invoice]
examples: [
  I need an invoice for my order, send me the invoice, please issue a VAT invoice, make out an invoice to my company,
  send me a receipt for my purchase,
  我要开发票, 帮我开张发票, 这单给我补个发票, 开公司抬头的发票, 申请电子发票, 那单帮我补开, 下单时忘了填，补开一张,
  i need an invoice for my order, send me a receipt for the item, invoice pls, can u make out a vat invoice for my item,
  need a receipt to claim this on expenses, bill for the item in my company name please, email me proof of purchase,
  never got an invoice for the item could you issue one, my accountant wants a tax invoice for this,
  id like a pdf receipt for my item, lost the receipt send me a copy, please invoice the item i bought last week,
  where do i get the invoice for this order, work needs an official receipt for the item,
  这个商品要开票, 报销用麻烦补个发票, 商品的电子发票发我一下, 抬头开公司的, 上次买的商品给开个收据吧,
  这单我要增值税专票, 商品到了发票还没给我开, 开票, 给我的商品开个人普票就行, 财务催着要这笔订单的发票,
  想要一份商品的购买凭证, 小票丢了再给我出一张, 亲商品发票开好发我邮箱,
  ]
slots:
  made_out_to: {type: text, title: {en: name on the invoice, zh: 抬头}}
  tax_id: {type: text, title: {en: tax number, zh: 税号}}
steps:
  - call: find_order
  - if: order.status in ["unpaid", "cancelled", "refunded"]
    then:
      - say:
          en: "Order {{ order.id }} is {{ state }}, so there is nothing to invoice."
          zh: "订单 {{ order.id }} {{ state }}，无法开票。"
      - end: true
  - collect: made_out_to
    ask: {en: Which name or company should it be made out to?, zh: 请问发票抬头是？}
  - collect: tax_id
    ask: {en: "What is the tax number, if there is one?", zh: 税号是多少？个人可以跳过。}
    optional: true
    default: ""
  - confirm:
      en: "Make out an invoice for order {{ order.id }} to {{ made_out_to }}{{ ', tax number ' ~ tax_id if tax_id }}?"
      zh: "确认为订单 {{ order.id }} 开票吗？抬头：{{ made_out_to }}{{ '，税号：' ~ tax_id if tax_id }}"
  - action: request_invoice
    with: {order_id: "{{ order.id }}", ref: "{{ order.ref }}", name: "{{ made_out_to }}", tax_id: "{{ tax_id }}"}
    on_error:
      - handoff: "An invoice for order {{ order.id }}, to {{ made_out_to }} {{ tax_id }}"
  - say: {en: Your invoice is requested., zh: 开票申请已提交。}
