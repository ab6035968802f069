name: My shop
languages: [en, zh]
understanding: {topics: shop}
web: {guests: true}  # anyone may use the chat page

backends:
  shop:
    url: "${SHOP_URL}"
    headers: {Authorization: "Bearer ${SHOP_TOKEN}"}
    idempotent: false  # say true once your API honours Idempotency-Key

# What the standard flows call. A route that answers 404 hands the request to your staff.
actions:
  find_customer: {backend: shop, post: /guests, writes: false}
  list_orders: {backend: shop, get: "/orders?customer={{ customer.id }}", owner: customer_id}
  get_order: {backend: shop, get: "/orders/{{ order_id }}?customer={{ customer.id }}", owner: customer_id}
  quote_refund: {backend: shop, post: /refund-quotes, writes: false}
  cancel_order: {backend: shop, post: "/orders/{{ order_id }}/cancel", writes: true}
  change_address: {backend: shop, post: "/orders/{{ order_id }}/address", writes: true}
  create_refund: {backend: shop, post: "/orders/{{ order_id }}/refunds", writes: true}
  request_return: {backend: shop, post: "/orders/{{ order_id }}/returns", writes: true}
  report_problem: {backend: shop, post: "/orders/{{ order_id }}/problems", writes: true}
  request_invoice: {backend: shop, post: "/orders/{{ order_id }}/invoices", writes: true}
  hurry_order: {backend: shop, post: "/orders/{{ order_id }}/hurry", writes: true}
