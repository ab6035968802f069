title: {en: Refund, zh: 退款}
examples: [I'd like a refund, refund order, return my money, please refund this, 申请退款, 我想退款, 给我退钱]
slots:
  order_id: {type: text, pattern: 'A\d{4}', object: order}
  reason: {type: text, title: {en: reason, zh: 原因}}
steps:
  - collect: order_id
    ask: {en: "Which order?", zh: 哪个订单？}
  - action: get_order
    with: {order_id: "{{ order_id }}"}
    save: order
    on_error:
      - say: {en: I can't find that order., zh: 找不到这个订单。}
      - ask_again: order_id
  - if: order.status == "refunded"
    then:
      - say: {en: That order has been refunded already., zh: 这个订单已经退过款。}
      - end: true
  - collect: reason
    ask: {en: "What went wrong?", zh: 退款原因是？}
  - confirm: {en: "Refund {{ order.total }} for {{ order_id }} ({{ reason }})?", zh: "为 {{ order_id }} 退 {{ order.total }} 元（{{ reason }}）？"}
  - action: create_refund
    with: {order_id: "{{ order_id }}", amount: "{{ order.total }}", reason: "{{ reason }}"}
    save: refund
    on_error:
      - say: {en: The refund was refused., zh: 退款被拒绝。}
  - say: {en: "Refund {{ refund.id }} is on its way.", zh: "退款 {{ refund.id }} 已提交。"}
  - reply: notify_staff
    with: {message: "Refund {{ refund.id }} for {{ order_id }}: {{ reason }}"}
