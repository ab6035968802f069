description: Gets one of the customer's orders into `order`. Other flows call it.
slots:
  order_id: {type: text, pattern: '[A-Z]{0,3}\d{3,12}', object: order, title: {en: order, zh: 订单}}
  contact:
    type: text
    pattern: '[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\+?\d[\d -]{5,18}\d'
    title: {en: email or phone, zh: 邮箱或手机号}
steps:
  # A guest is shown no list: they must know each order's number.
  - if: customer.id and not customer.id.startswith("guest:")
    then:
      - action: list_orders
        save: orders
      - collect: order_id
        ask: {en: "Which order? Pick one, or type its number.", zh: 请问是哪个订单？可以点选，也可以输入订单号。}
        choices:
          from: orders
          label: "{{ item.id }} · {{ item.summary }}"
          content: "{{ item.total }} · {{ item.placed_at[:10] }}"
    else:
      - collect: order_id
        ask: {en: What is your order number?, zh: 请问您的订单号是多少？}
  - if: not customer.id
    then:
      - collect: contact
        ask: {en: Which email address or phone number is on the order?, zh: 请问下单时留的邮箱或手机号是？}
      - identify: find_customer
        with: {order_id: "{{ order_id }}", contact: "{{ contact }}"}
        on_error:
          - if: error.code == "unavailable"
            then:
              - say: {en: "I can't look up orders just now. Please try again later.", zh: 暂时无法查询订单，请稍后再试。}
              - end: task
          - say: {en: "I can't find an order with those details.", zh: 没有找到与这些信息相符的订单。}
          - ask_again: [order_id, contact]
  - action: get_order
    with: {order_id: "{{ order_id }}"}
    save: order
    on_error:
      - if: error.code == "unavailable"
        then:
          - say: {en: "I can't look up orders just now. Please try again later.", zh: 暂时无法查询订单，请稍后再试。}
          - end: task
      - say: {en: "I can't find that order.", zh: 没有找到这个订单。}
      - ask_again: order_id
  - set:
      state: >-
        {{ {"unpaid": ["waiting for payment", "待付款"], "paid": ["being prepared", "已付款，待发货"],
            "shipped": ["on its way", "已发货"], "delivered": ["delivered", "已签收"],
            "cancelled": ["cancelled", "已取消"], "refunded": ["refunded", "已退款"]}[order.status][1 if language == "zh" else 0] }}
