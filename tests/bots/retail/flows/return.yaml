examples: [return some items, I want to send something back, return the lamp from order W1234567]
slots:
  refund_to: {type: choice}
steps:
  - call: pick_items
  - collect: refund_to
    ask: Where should the money go?
    choices:
      from: user.payment_methods
      where: item.source == "gift_card" or item.id == order.payment_history[0].payment_method_id
      label: "{{ item.id | replace('_', ' ') }}"
      value: item.id
  - confirm: "Return {{ items | map(attribute='name') | join(', ') }} for {{ items | sum(attribute='price') }}, to {{ refund_to }}?"
  - action: return_items
    with:
      order_id: "{{ order.order_id }}"
      item_ids: "{{ items | map(attribute='item_id') }}"
      payment_method_id: "{{ refund_to }}"
  - say: The return is requested. An email will tell you how to send the items back.
