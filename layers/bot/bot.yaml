name: Teahouse Goods
languages: [en, zh]
timezone: Asia/Shanghai
web: {guests: true}

channels:
  # Off until CRM_URL and CRM_SECRET are set.
  crm: {type: webhook, url: "${CRM_URL}", secret: "${CRM_SECRET}"}
