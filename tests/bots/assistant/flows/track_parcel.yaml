title: {en: Tracking, zh: 物流}
examples: [where is my parcel, track my order, track order, my parcel has not arrived, 查物流, 快递到哪了, 看看订单的物流]
slots:
  order_id: {type: text, pattern: 'A\d{4}', object: order}
steps:
  - collect: order_id
    ask: {en: "Which parcel?", zh: 哪个包裹？}
  - action: get_order
    with: {order_id: "{{ order_id }}"}
    save: order
  - say: "{{ order_id }}: {{ order.parcel }}"
