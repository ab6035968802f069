name: My shop
languages: [en, zh]
web: {guests: true}  # anyone may use the chat page

channels:
  # Your own server, by signed webhooks. Off until CRM_URL and CRM_SECRET are set.
  crm: {type: webhook, url: "${CRM_URL:-}", secret: "${CRM_SECRET:-}"}
