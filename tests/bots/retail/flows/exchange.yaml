examples: [exchange some items, swap something for another size, exchange the lamp in order W1234567]
slots:
  variant: {type: choice}
  pay_with: {type: choice}
steps:
  - call: pick_items
  - set: {new_items: []}
  - each: items
    as: old
    do:
      - action: get_product
        with: {product_id: "{{ old.product_id }}"}
        save: product
      - collect: variant
        ask: "Which {{ old.name }} instead?"
        choices:
          from: product.variants
          where: item.available and item.item_id != old.item_id
          label: "{{ item.options.values() | join(', ') }} ({{ item.price }})"
      - set: {new_items: "{{ new_items + [variant] }}"}
  - set: {difference: "{{ new_items | sum(attribute='price') - items | sum(attribute='price') }}"}
  - collect: pay_with
    ask: "The difference is {{ difference }}. Which payment method?"
    choices: {from: user.payment_methods, label: "{{ item.id | replace('_', ' ') }}"}
    validate:
      if: pay_with.source != "gift_card" or pay_with.balance >= difference
      else: That gift card does not hold enough.
  - confirm: "Exchange {{ items | map(attribute='name') | join(', ') }}, settling {{ difference }} with {{ pay_with.id }}?"
  - action: exchange_items
    with:
      order_id: "{{ order.order_id }}"
      item_ids: "{{ items | map(attribute='item_id') }}"
      new_item_ids: "{{ new_items | map(attribute='item_id') }}"
      payment_method_id: "{{ pay_with.id }}"
  - say: The exchange is requested. An email will tell you how to send the items back.
