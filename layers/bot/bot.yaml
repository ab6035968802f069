name: Teahouse Goods
languages: [en, zh]
timezone: Asia/Shanghai
web:
  guests: true
  starters:
    - {en: "Where is my parcel?", zh: 我的快递到哪了？}
    - {en: "What is your return policy?", zh: 退货政策是什么？}
    - {en: Show me your products, zh: 有什么推荐的？}
    - {en: "I'd like a refund", zh: 申请退款}

channels:
  # Off until CRM_URL and CRM_SECRET are set.
  crm: {type: webhook, url: "${CRM_URL}", secret: "${CRM_SECRET}"}
