title: Set a reminder
examples: [remind me about a product, set a reminder, 到货提醒]
slots:
  product: {type: text, pattern: 'K\d{3}'}
steps:
  - collect: product
    ask: Which product?
  - action: remind
    with: {product: "{{ product }}"}
    unconfirmed: true
  - say: You will get a reminder.
