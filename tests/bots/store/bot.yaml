name: Test store
languages: [en, zh]
rate_limit: 5000
understanding: {encoder: none}
web: {origins: ["https://shop.example"]}
handoff: {notify: notify_staff, return_after: 30m}
backends:
  shop:
    url: "${SHOP_URL}"
    headers: {Authorization: "Bearer ${SHOP_TOKEN}"}
    timeout: 2s
actions:
  get_order: {backend: shop, get: "/orders/{{ order_id }}", owner: customer_id}
  create_refund: {backend: shop, post: /refunds, writes: true}
channels:
  crm: {type: webhook, url: "${CRM_URL}", secret: "${CRM_SECRET}"}
  staff: {type: webhook, url: "${CRM_URL}", secret: "${CRM_SECRET}"}
reply_tools:
  notify_staff:
    channel: staff
    parameters:
      message: {type: string, required: true, mapped_to: content}
