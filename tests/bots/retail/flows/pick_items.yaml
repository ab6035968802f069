slots:
  items: {type: choice}
steps:
  - set: {needed_status: delivered}
  - call: find_order
  - collect: items
    ask: Which items? This can be done once for an order, so name them all.
    many: true
    choices: {from: order.items, label: "{{ item.name }} ({{ item.options.values() | join(', ') }})", also: "{{ item.name }}"}
