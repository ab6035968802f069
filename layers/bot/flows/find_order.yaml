description: Gets one of the customer's orders into `order`. Other flows call it.
slots:
  order_id: {type: text, pattern: '[AB]\d{4}', object: order, title: {en: order, zh: 订单}}
steps:
  - call: identify
  - action: list_orders
    save: orders
  - collect: order_id
    ask: {en: "Which order? Pick one, or type its number.", zh: 请问是哪个订单？可以点选，也可以输入订单号。}
    choices:
      from: orders
      label: "{{ item.id }} · {{ item.product }}"
      also: "{{ item.kind }}"
      content: "¥{{ item.total }} · {{ item.status_text }}"
  - action: get_order
    with: {order_id: "{{ order_id }}"}
    save: order
    on_error:
      - say: {en: "I can't find that order.", zh: 没有找到这个订单。}
      - ask_again: order_id
  - set: {state: "{{ order.status_text }}"}
