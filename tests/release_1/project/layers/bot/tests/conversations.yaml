- name: an order is looked up
  turns:
    - {user: where is my order, asks: order_id}
    - {user: A1001, calls: [get_order], says: on its way}

- name: an unknown order is asked for again
  turns:
    - {user: check my order A9999, says: can't find, asks: order_id}

- name: 用中文查订单
  turns:
    - {user: 查一下订单A1002, says: 正在打包}

- name: a question is answered from the FAQ
  turns:
    - {user: "Which payment methods do you accept?", says: Alipay}
