# A shop that does not exist. tests/integration/planning plays its backend.
name: Willow Teaware
languages: [en, zh]
timezone: Asia/Shanghai
backends:
  shop: {url: "${SHOP_URL}", idempotent: true}
actions:
  get_order: {backend: shop, get: /get_order, owner: customer_id}
  get_parcel: {backend: shop, get: /get_parcel, owner: customer_id}
  get_product: {backend: shop, get: /get_product}
  list_products: {backend: shop, get: /list_products}
  create_refund: {backend: shop, post: /create_refund, writes: true}
  cancel_order: {backend: shop, post: /cancel_order, writes: true}
  change_address: {backend: shop, post: /change_address, writes: true}
  exchange_items: {backend: shop, post: /exchange_items, writes: true}
  book_tasting: {backend: shop, post: /book_tasting, writes: true}
  request_quote: {backend: shop, post: /request_quote, writes: true}
  add_to_basket: {backend: shop, post: /add_to_basket, writes: true}
