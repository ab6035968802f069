product_price:
  title: {en: Its price, zh: 价格}
  examples: [how much is this, what's the price, what does this one cost, price please, is it expensive,
    这个多少钱, 价格是多少, 怎么卖, 什么价, 贵不贵]
  needs_object: product
  action: get_product
  answer: {en: "{{ result.name }}: ¥{{ result.price }}.", zh: "{{ result.name }}售价 ¥{{ result.price }}。"}

product_info:
  title: {en: Details and stock, zh: 详情和库存}
  examples: [tell me more about this product, is it in stock, what is it made of, how big is it, product details,
    介绍一下这个商品, 还有货吗, 是什么材质的, 尺寸多大, 商品详情]
  needs_object: product
  action: get_product
  answer:
    en: "{{ result.name }}: {{ result.about }} {{ result.stock ~ ' in stock.' if result.stock else 'Sold out for now.' }}"
    zh: "{{ result.name }}：{{ result.about }}{{ '库存 ' ~ result.stock ~ ' 件。' if result.stock else '暂时缺货。' }}"

order_details:
  title: {en: Amount and address, zh: 金额和地址}
  examples: [how much did I pay for this order, what was the order total, which address is this order going to,
    what is in this order, 这单我付了多少钱, 订单金额是多少, 这单寄到哪个地址, 这个订单里有什么]
  needs_object: order
  action: get_order
  answer:
    en: "Order {{ result.id }}: {{ result.product }}, ¥{{ result.total }}, to {{ result.address }}."
    zh: "订单 {{ result.id }}：{{ result.product }}，¥{{ result.total }}，寄往{{ result.address }}。"

opening_hours:
  title: {en: Opening hours, zh: 服务时间}
  examples: [what are your opening hours, what time do you close, are you open on weekends, 营业时间, 客服几点下班, 周末有人上班吗]
  answer: {en: "Our staff are here every day, 9:00 to 21:00.", zh: 人工客服每天 9:00 至 21:00 在线。}

return_policy:
  title: {en: Return policy, zh: 退货政策}
  description: Returns and exchanges
  examples: [what is your return policy, do you accept returns, how do returns work, how many days do I have to return something,
    can I exchange an item, who pays for return postage, 退货政策是什么, 可以退货吗, 支持七天无理由吗, 怎么换货, 退货运费谁出, 几天内可以退]
  documents: [policies/returns.md, policies/returns.zh.md]

refund_policy:
  title: {en: Refund policy, zh: 退款规则}
  description: How long refunds take, and how they are paid
  examples: [how long does a refund take, what is your refund policy, when will the money reach my account,
    how are refunds paid, 退款多久到账, 退款规则是什么, 钱会退到哪里, 退款要几天]
  documents: [policies/refunds.md, policies/refunds.zh.md]

shipping_policy:
  title: {en: Shipping policy, zh: 配送说明}
  description: Shipping fees, times and destinations
  examples: [how much is shipping, is delivery free, do you ship abroad, how long does shipping take, which courier do you use,
    运费多少, 包邮吗, 能寄到国外吗, 一般几天能送到, 用什么快递]
  documents: [policies/shipping.md, policies/shipping.zh.md]
