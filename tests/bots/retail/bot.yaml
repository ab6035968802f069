# A shop with strict rules and an API that was not made for xiaoer, in YAML alone.
name: Retail
languages: [en]
understanding: {encoder: none}
backends:
  retail: {url: "${RETAIL_URL}"}
actions:
  find_user: {backend: retail, get: /users}
  get_user: {backend: retail, get: "/users/{{ customer.id }}", owner: user_id}
  get_order: {backend: retail, get: "/orders/{{ order_id }}", owner: user_id}
  get_product: {backend: retail, get: "/products/{{ product_id }}"}
  cancel_order: {backend: retail, post: "/orders/{{ order_id }}/cancel", writes: true}
  change_address: {backend: retail, put: "/orders/{{ order_id }}/address", writes: true}
  return_items: {backend: retail, post: "/orders/{{ order_id }}/return", writes: true}
  exchange_items: {backend: retail, post: "/orders/{{ order_id }}/exchange", writes: true}
