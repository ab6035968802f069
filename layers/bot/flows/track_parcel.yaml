title: {en: Track a parcel, zh: 查询物流}
description: The customer wants to know where their parcel is, or when it will come.
topics: [track_parcel, not_received, delivery_time, dispatch_time]
examples: [
  where is my parcel, where's my order, track my package, track order A1002, tracking number, has it shipped yet,
  when will my order arrive, my delivery is late, wheres my stuff, any update on the delivery,
  my package still hasnt come, tracking number pls, when will my order get here, trak my parcle,
  is the courier coming today, been waiting all week and nothing has turned up, how far has the shipment got,
  did you send it out already, what's the eta on my package, tracking hasn't moved in days,
  我的快递到哪了, 物流信息, 查物流, 查快递, 包裹什么时候到, 发货了没有, 看下A1002的物流进度, 快递单号是多少,
  我的包裹走到哪儿啦, 东西咋还没到, 发货了没, 快递单号给我一下, 啥时候能收到啊, 物流好几天没动了, 催一下快递,
  我的快第到那了, 帮忙 track 一下包裹, my parcel 到哪了, 我买的东西寄出来了没有, 查下件,
  订单A1002的物流信息, 这个订单的快递走到哪一步了,
  wheres my parcel, has the item shipped yet, what day will it get here, why hasnt my item been sent,
  is the item coming today, still waiting on the delivery any news, when does my item leave the warehouse,
  tracking hasnt moved in days, eta on the item, did it go out yet, which courier has my item,
  ordered monday how come its still not dispatched, my item hasnt turned up where has it got to,
  商品发货了吗, 哪天能送到, 我的商品怎么还没发, 给我个快递单号, 商品今天能到不, 商品大概什么时候寄出, 发了没,
  查下商品的物流, 都三天了为啥还不出库, 我的商品走的哪家快递, 包裹开始派送了没有, 商品一直没收到现在在哪儿,
  ]
steps:
  - call: find_order
  - if: order.parcel
    then:
      - say:
          en: "Parcel {{ order.parcel.number }} of order {{ order.id }} {{ order.parcel.latest }}."
          zh: "订单 {{ order.id }} 的包裹 {{ order.parcel.number }} {{ order.parcel.latest }}。"
      - if: order.status == "delivered"
        then:
          - say: {en: "If you don't have it, our staff will take it up with the courier.", zh: 如果您没有收到，人工客服会帮您向快递核实。}
            buttons: [{title: {en: Talk to a person, zh: 转人工}, payload: /human}]
    else:
      - say:
          en: "Order {{ order.id }} has no parcel: it is {{ order.status_text }}."
          zh: "订单 {{ order.id }} {{ order.status_text }}，暂无物流信息。"
      - if: order.status == "paid"
        then:
          - say: {en: "We ship within 48 hours, and delivery takes 2 to 4 days.", zh: 付款后 48 小时内发货，一般 2 至 4 天送到。}
