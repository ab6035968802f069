examples: [where is my order]
slots:
  order_id: {type: text, pattern: 'A\d{4}', object: order}
steps:
  - collect: order_id
    ask: Which order?
  - say: "{{ order_id }} is on its way."
