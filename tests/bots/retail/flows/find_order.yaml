slots:
  order_id: {type: text, pattern: '#?W\d{7}', object: order}
steps:
  - call: sign_in
  - action: get_user
    save: user
  - collect: order_id
    ask: Which order?
    choices: {from: user.orders}
  - action: get_order
    with: {order_id: "#{{ order_id.lstrip('#') }}"}
    save: order
    on_error:
      - say: I can't find that order.
      - ask_again: order_id
  - if: order.status != needed_status
    then:
      - say: "That can only be done for a {{ needed_status }} order, and this one is {{ order.status }}."
      - end: task
