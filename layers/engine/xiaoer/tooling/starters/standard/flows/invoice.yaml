title: {en: Get an invoice, zh: 开发票}
description: The customer wants an invoice for an order.
topics: [invoice]
examples: [
  I need an invoice for my order, send me the invoice, please issue a VAT invoice, make out an invoice to my company,
  send me a receipt for my purchase,
  我要开发票, 帮我开张发票, 这单给我补个发票, 开公司抬头的发票, 申请电子发票,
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
