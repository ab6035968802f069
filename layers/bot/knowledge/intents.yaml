product_price:
  title: {en: Its price, zh: 价格}
  examples: [
    how much is this, what's the price, what does this one cost, price please, is it expensive, how much,
    hw much for this one, what's it going for, whats the prize of it, "cost?", how much is the teapot,
    这个多少钱, 价格是多少, 怎么卖, 什么价, 贵不贵, 多钱, 这款啥价格, 这个 price 多少, 几块钱一个, 现在售价多少,
    那把壶卖多少, 茶叶一罐啥价钱, 杯子是什么价位, 绿茶售价, 茶壶要多少钱一把,
  ]
  needs_object: product
  action: get_product
  answer: {en: "{{ result.name }}: ¥{{ result.price }}.", zh: "{{ result.name }}售价 ¥{{ result.price }}。"}

product_info:
  title: {en: Details and stock, zh: 详情和库存}
  examples: [
    tell me more about this product, is it in stock, what is it made of, how big is it, product details,
    got any left, is this one available, what are the specs, describe this item, is it sold out,
    what size does it come in,
    介绍一下这个商品, 还有货吗, 是什么材质的, 尺寸多大, 商品详情, 有现货没, 库存还有多少, 这个是啥做的, 容量多大,
    这个有 stock 吗, 详细说说这款, 茶壶能装多少水, 杯子是瓷的吗,
  ]
  needs_object: product
  action: get_product
  answer:
    en: "{{ result.name }}: {{ result.about }} {{ result.stock ~ ' in stock.' if result.stock else 'Sold out for now.' }}"
    zh: "{{ result.name }}：{{ result.about }}{{ '库存 ' ~ result.stock ~ ' 件。' if result.stock else '暂时缺货。' }}"

order_details:
  title: {en: Amount and address, zh: 金额和地址}
  examples: [
    how much did I pay for this order, what was the order total, which address is this order going to,
    what is in this order, how much was I charged, what did that order cost me, what address did I put on it,
    which items did I get in that order,
    这单我付了多少钱, 订单金额是多少, 这单寄到哪个地址, 这个订单里有什么, 这单花了多少, 我留的收货地址是哪个,
    这单买的是啥, 实付多少钱,
    how much did i pay for the item, which address did i give you, how many of the item did i order, what was my total,
    remind me what size i picked for my item, did i order one or two, what address is on the item order,
    was i charged for shipping on that one, forgot which colour item i chose, show me the breakdown of that order,
    which card did i use for my item, whose name did i put as the recipient,
    what did the item cost me after the discount, did i put home or work for delivery,
    这个商品我花了多少钱, 我填的哪个地址来着, 商品我拍了几件, 那单一共付了多少, 忘了商品选的什么颜色了, 看下这单的明细,
    商品的收货地址写的是哪儿, 我当时留的哪个电话, 商品优惠完实付多少, 我是买了一个还是两个, 我订的商品是多大码的,
    那笔订单收我运费了没, 买商品用的哪张卡付的, 收件人我写的谁,
  ]
  needs_object: order
  action: get_order
  answer:
    en: "Order {{ result.id }}: {{ result.product }}, ¥{{ result.total }}, to {{ result.address }}."
    zh: "订单 {{ result.id }}：{{ result.product }}，¥{{ result.total }}，寄往{{ result.address }}。"

opening_hours:
  title: {en: Opening hours, zh: 服务时间}
  examples: [
    what are your opening hours, what time do you close, are you open on weekends, when r u open, business hours,
    what time does support start, are staff around on sunday, until when can I reach you,
    营业时间, 客服几点下班, 周末有人上班吗, 几点开门, 你们啥时候有人, 工作时间是几点到几点, 节假日营业吗,
    晚上还有客服吗,
  ]
  answer: {en: "Our staff are here every day, 9:00 to 21:00.", zh: 人工客服每天 9:00 至 21:00 在线。}

return_policy:
  title: {en: Return policy, zh: 退货政策}
  description: Returns and exchanges
  topics: [return_policy]
  examples: [
    what is your return policy, do you accept returns, how do returns work,
    how many days do I have to return something, can I exchange an item, who pays for return postage,
    can things be sent back, may I send an item back if I don't like it,
    whats the retrun policy, am I allowed to return opened tea, is there a return window,
    what are the rules for exchanges, are returns free,
    what condition must a returned item be in,
    退货政策是什么, 可以退货吗, 支持七天无理由吗, 怎么换货, 退货运费谁出, 几天内可以退, 拆封了还能退吗,
    退换货有什么规定, 不喜欢能换吗, 退货有啥条件, return policy 是什么, 退货期限多久,
  ]
  documents: [policies/returns.md, policies/returns.zh.md]

refund_policy:
  title: {en: Refund policy, zh: 退款规则}
  description: How long refunds take, and how they are paid
  examples: [
    how long does a refund take, what is your refund policy, when will the money reach my account,
    how are refunds paid, how many days until a refund shows up, do refunds go back to my card,
    how do refunds work, refund processing time, do you refund the postage too,
    退款多久到账, 退款规则是什么, 钱会退到哪里, 退款要几天, 退款一般啥时候到, 是原路退回吗, 退款怎么算的,
    refund 多久到账, 退的钱几天能回来,
  ]
  documents: [policies/refunds.md, policies/refunds.zh.md]

shipping_policy:
  title: {en: Shipping policy, zh: 配送说明}
  description: Shipping fees, times and destinations
  topics: [shipping_fee, shipping_options]
  examples: [
    how much is shipping, is delivery free, do you ship abroad, how long does shipping take,
    which courier do you use, whats the postage, do u deliver overseas, minimum spend for free shiping,
    how soon do you usually dispatch, is there express delivery, what are the delivery options,
    运费多少, 包邮吗, 能寄到国外吗, 一般几天能送到, 用什么快递, 邮费怎么算, 满多少免运费, 发顺丰吗,
    下单后一般多久发货, 支持 international shipping 吗, 偏远地区送不送,
  ]
  documents: [policies/shipping.md, policies/shipping.zh.md]
