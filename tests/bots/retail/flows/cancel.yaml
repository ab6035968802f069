examples: [cancel an order, please cancel order W1234567, I want my order cancelled]
slots:
  reason: {type: choice}
steps:
  - set: {needed_status: pending}
  - call: find_order
  - collect: reason
    ask: Why do you want to cancel it?
    choices:
      - {value: no longer needed, also: [don't need it, do not need it]}
      - {value: ordered by mistake, also: [mistake, accident]}
  - confirm: "Cancel {{ order.order_id }} ({{ reason }})?"
  - action: cancel_order
    with: {order_id: "{{ order.order_id }}", reason: "{{ reason }}"}
  - set:
      paid_with: "{{ user.payment_methods[order.payment_history[0].payment_method_id] }}"
  - say: "It is cancelled. The money is back {{ 'now' if paid_with.source == 'gift_card' else 'in 5 to 7 business days' }}."
