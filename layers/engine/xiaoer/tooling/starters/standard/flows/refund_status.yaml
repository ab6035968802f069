title: {en: Check a refund or return, zh: 查询退款退货进度}
description: The customer has asked for a refund or a return, and wants to know how far it has got.
topics: [refund_status, return_status]
examples: [
  where is my refund, has my refund been paid, I am still waiting for my refund, check the status of my return,
  did you get my return, my refund has not arrived,
  退款到哪一步了, 我的退款怎么还没到, 查退款进度, 退货处理得怎么样了, 寄回去的货收到了吗,
  ]
steps:
  - call: find_order
  - if: not order.refunds and not order.returns
    then:
      - say:
          en: "Order {{ order.id }} has no refund or return yet."
          zh: "订单 {{ order.id }} 目前没有退款或退货记录。"
  - each: order.returns
    do:
      - say:
          en: "The return is {{ {'requested': 'waiting for approval', 'open': 'approved', 'done': 'complete', 'declined': 'not going ahead'}[item.status] }}."
          zh: "退货{{ {'requested': '正在等待审核', 'open': '已通过审核', 'done': '已完成', 'declined': '未能办理'}[item.status] }}。"
  - each: order.refunds
    do:
      - say:
          en: "The refund of {{ item.amount }}{{ ' on ' ~ item.date if item.date }} {{ {'pending': 'is being processed', 'done': 'has been sent', 'failed': 'failed'}[item.status] }}."
          zh: "{{ item.date ~ ' 的' if item.date }}退款 {{ item.amount }} {{ {'pending': '正在处理', 'done': '已退出', 'failed': '失败了'}[item.status] }}。"
  - if: order.refunds and order.refunds[-1].status == "failed"
    then:
      - handoff: "A refund of order {{ order.id }} failed"
