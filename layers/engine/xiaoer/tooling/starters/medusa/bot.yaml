name: My shop
languages: [en, zh]
understanding: {topics: shop}
web: {guests: true}  # anyone may use the chat page

backends:
  medusa:
    url: "${MEDUSA_URL}/admin"
    headers: {Authorization: "Basic ${MEDUSA_KEY}"}  # a secret API key, sk_…
    timeout: 10s
    idempotent: false  # these routes do not read Idempotency-Key

# extensions.py makes the standard flows' actions out of these. It checks whose an order is.
actions:
  medusa_orders: {backend: medusa, get: /orders, owner: null, result: body.orders}
  medusa_order: {backend: medusa, get: "/orders/{{ id }}", owner: null, result: body.order}
  medusa_returns: {backend: medusa, get: /returns, result: body.returns}
  medusa_cancel: {backend: medusa, post: "/orders/{{ id }}/cancel", writes: true, body: {}, result: body.order.id}
  medusa_readdress:
    {backend: medusa, post: "/orders/{{ id }}", writes: true, body: {shipping_address: "{{ address }}"}, result: body.order.id}
  medusa_refund:
    backend: medusa
    post: "/payments/{{ id }}/refund"
    writes: true
    body: {amount: "{{ amount }}", note: "{{ note }}"}
    result: body.payment.id
  medusa_begin_return: {backend: medusa, post: /returns, writes: true, result: "body['return'].id"}
  medusa_add_to_return:
    {backend: medusa, post: "/returns/{{ id }}/request-items", writes: true, body: {items: "{{ items }}"}, result: "true"}
  medusa_request_return: {backend: medusa, post: "/returns/{{ id }}/request", writes: true, body: {}, result: "true"}
