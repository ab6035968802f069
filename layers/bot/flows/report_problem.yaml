title: {en: Damaged or missing item, zh: 破损或少件}
description: Something in an order arrived damaged, is the wrong thing, or did not arrive.
topics: [missing_item]
examples: [
  an item is missing from my parcel, part of my order did not come, I want to report a damaged item,
  the box was crushed and the contents are dented, you sent the wrong thing,
  少发了一件, 包裹里缺东西, 收到的商品有破损, 漏发了, 收到的不是我买的,
  这单少发了东西, 订单A1001漏发了配件, 买了两个只收到一个, 拆开发现少件, 数量不对，少了, 赠品没给我发,
  the item wasnt in the box, this isnt what i ordered, paid for three and only two were in there,
  you sent me the wrong item, parcel came but half the stuff is missing, my item arrived without the accessories,
  i picked blue and got red, um the package was empty, one item short in my delivery, think i got someone elses stuff,
  opened it up and no sign of my item, label on the item says small but i bought large, some parts are missing,
  the item that turned up is a totally different model,
  包裹里没有我买的商品, 你们发错货了, 收到的商品不是我拍的那款, 买了三个拆开只有俩, 商品缺配件, 要的白色来了个黑的,
  有个商品漏发了, 打开居然是空盒子, 寄来的商品尺码跟订单对不上, 这根本不是我买的东西啊, 快递到了但是商品数量不够,
  箱子里没看到赠品, 商品好像装成别人的了,
  ]
slots:
  problem: {type: text, title: {en: problem, zh: 问题}}
steps:
  - call: find_order
  - call: pick_sent_items
  - collect: problem
    ask: {en: "I'm sorry about that. What exactly is wrong?", zh: 非常抱歉。请问具体是什么情况？}
  - action: report_problem
    with: {order_id: "{{ order.id }}", ref: "{{ order.ref }}", lines: "{{ lines }}", problem: "{{ problem }}"}
    unconfirmed: true  # it only tells the shop
    on_error:
      - handoff: "A problem with {{ picked }} of order {{ order.id }}: {{ problem }}"
  - say:
      en: "I have reported it for {{ picked }}, and we will be in touch within a day."
      zh: "已为您登记 {{ picked }} 的问题，我们会在一天内联系您。"
