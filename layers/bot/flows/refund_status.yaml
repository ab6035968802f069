title: {en: Check a refund, zh: 查询退款进度}
description: The customer has asked for a refund or a return, and wants to know how far it has got.
topics: [refund_status, return_status]
examples: [
  where is my refund, has my refund been paid, I am still waiting for my refund, check the status of my return,
  did you get my return, my refund has not arrived, has that order been refunded, was I paid back for it,
  退款到哪一步了, 我的退款怎么还没到, 查退款进度, 退货处理得怎么样了, 寄回去的货收到了吗, 那单退款成功了吗,
  那个钱退回来了没有, 银行卡里一直没见到钱, 过了好多天钱还没回来, 账上查不到这笔退款,
  nothing has shown up in my bank, it has been ages and the money is not on my card, my statement shows no credit,
  has my refund gone through, still no money back for the item, wheres my refund,
  sent the item back last week and havent been repaid, any update on the refund for my item,
  you said refunded but my bank shows nothing, did u pay me back for the item yet, refund still says pending,
  when will the money for my returned item land, cancelled days ago and the cash isnt back on my card,
  check if my item refund was approved, been waiting forever to be reimbursed, how far along is my refund,
  the item got back to you so why no refund yet,
  我的退款到账了吗, 商品退回去了钱还没到, 查下退款进度, 那个商品的钱退给我没有, 显示已退款可卡里没收到,
  商品的退款审核过了没, 都一周了钱怎么还没退回来, 我退的商品啥时候能回款, 退款一直在处理中, 你们都签收退回的商品了钱呢,
  订单取消了还没见到退款, 商品退款到哪一步了, 上次申请的退款成功了没, 还在等那件商品的退款,
  ]
steps:
  - call: find_order
  - if: order.status in ["refunded", "cancelled"]
    then:
      - say:
          en: >-
            Order {{ order.id }} ({{ order.product }}) is {{ state }}, and ¥{{ order.total }} was sent back the way
            that you paid. It takes 3 to 5 working days to show.
          zh: "订单 {{ order.id }}（{{ order.product }}）{{ state }}，¥{{ order.total }} 已原路退回，3 至 5 个工作日内到账。"
    else:
      - say:
          en: "Order {{ order.id }} ({{ order.product }}) has no refund: it is {{ state }}."
          zh: "订单 {{ order.id }}（{{ order.product }}）{{ state }}，没有退款记录。"
