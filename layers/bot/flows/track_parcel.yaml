title: {en: Track a parcel, zh: 查询物流}
description: The customer wants to know where their parcel is, or when it will come.
examples:
  - where is my parcel
  - where's my order
  - track my package
  - track order A1002
  - tracking number
  - has it shipped yet
  - when will my order arrive
  - my delivery is late
  - 我的快递到哪了
  - 物流信息
  - 查物流
  - 查快递
  - 包裹什么时候到
  - 发货了没有
  - 看下A1002的物流进度
  - 快递单号是多少
steps:
  - call: find_order
  - if: order.parcel
    then:
      - say:
          en: "Parcel {{ order.parcel.number }} of order {{ order.id }} {{ order.parcel.latest }}."
          zh: "订单 {{ order.id }} 的包裹 {{ order.parcel.number }} {{ order.parcel.latest }}。"
    else:
      - say:
          en: "Order {{ order.id }} has no parcel: it is {{ order.status_text }}."
          zh: "订单 {{ order.id }} {{ order.status_text }}，暂无物流信息。"
