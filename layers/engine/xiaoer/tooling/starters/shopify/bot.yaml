name: My shop
languages: [en, zh]
understanding: {topics: shop}
web:
  guests: true
  origins: []  # add your storefront's, such as https://shop.example.com
  shopify: {shop: "${SHOPIFY_SHOP}", secret: "${SHOPIFY_CLIENT_SECRET}"}  # signs customers in, through an app proxy

# Put Shopify's product export in catalog/. It names no currency, so add yours here, such as `currency: "$"`.
catalog: {live: get_stock}

backends:
  shopify:
    url: "${SHOPIFY_URL}/admin/api/2026-10/graphql.json"
    oauth:
      url: "${SHOPIFY_URL}/admin/oauth/access_token"
      client_id: "${SHOPIFY_CLIENT_ID}"
      client_secret: "${SHOPIFY_CLIENT_SECRET}"
      header: X-Shopify-Access-Token
    timeout: 8s
    idempotent: false
    not_tried: >-
      body.get("errors") and not body.get("data", {}).values() | select | list
      and body.errors[0].get("extensions", {}).get("code") in ["THROTTLED", "ACCESS_DENIED"]

# extensions.py makes the standard flows' actions out of these. It checks whose an order is.
actions:
  shopify_orders:
    backend: shopify
    owner: null
    result: body.data.orders.nodes
    graphql: |
      query ($search: String!) {
        orders(first: 10, query: $search, sortKey: CREATED_AT, reverse: true) {
          nodes {
            id name email phone createdAt customer { id } shippingAddress { phone }
            totalPriceSet { presentmentMoney { amount currencyCode } }
            lineItems(first: 3) { nodes { name } }
          }
        }
      }
  shopify_order:
    backend: shopify
    owner: null
    result: body.data.order
    graphql: |
      query ($id: ID!) {
        order(id: $id) {
          cancelledAt displayFinancialStatus displayFulfillmentStatus
          shippingAddress { firstName lastName company address1 address2 city provinceCode zip countryCodeV2 phone }
          lineItems(first: 100) { nodes { id name refundableQuantity } }
          fulfillments(first: 10) { status deliveredAt trackingInfo(first: 3) { company number url } }
          returns(first: 10) { nodes { id status } }
          refunds(first: 20) {
            note createdAt
            transactions(first: 5) { nodes { status amountSet { presentmentMoney { amount currencyCode } } } }
          }
        }
      }
  shopify_suggested_refund:
    backend: shopify
    result: body.data.order.suggestedRefund.suggestedTransactions
    graphql: |
      query ($id: ID!, $lines: [RefundLineItemInput!]!) {
        order(id: $id) {
          suggestedRefund(refundLineItems: $lines) {
            suggestedTransactions { gateway parentTransaction { id } amountSet { presentmentMoney { amount currencyCode } } }
          }
        }
      }
  shopify_returnable:
    backend: shopify
    result: body.data.returnableFulfillments.nodes
    graphql: |
      query ($id: ID!) {
        returnableFulfillments(orderId: $id, first: 5) {
          nodes { returnableFulfillmentLineItems(first: 50) { nodes { quantity fulfillmentLineItem { id lineItem { id } } } } }
        }
      }
  shopify_products:
    backend: shopify
    result: body.data.products.nodes
    graphql: |
      query ($search: String!) {
        products(first: 10, query: $search) {
          nodes {
            handle status
            variants(first: 40) { nodes { sku price inventoryQuantity availableForSale selectedOptions { value } } }
          }
        }
      }
  shopify_cancel:
    backend: shopify
    writes: true
    ok: not body.data.orderCancel.orderCancelUserErrors
    graphql: |
      mutation ($id: ID!) {
        orderCancel(
          orderId: $id, reason: CUSTOMER, restock: true, notifyCustomer: true, refundMethod: {originalPaymentMethodsRefund: true}
        ) { job { id } orderCancelUserErrors { code message } }
      }
  shopify_readdress:
    backend: shopify
    writes: true
    ok: not body.data.orderUpdate.userErrors
    graphql: |
      mutation ($id: ID!, $address: MailingAddressInput!) {
        orderUpdate(input: {id: $id, shippingAddress: $address}) { userErrors { message } }
      }
  shopify_refund:
    backend: shopify
    writes: true
    key_as: key
    ok: not body.data.refundCreate.userErrors
    result: body.data.refundCreate.refund.transactions.nodes
    graphql: |
      mutation ($refund: RefundInput!, $key: String!) {
        refundCreate(input: $refund) @idempotent(key: $key) {
          refund { transactions(first: 5) { nodes { status } } }
          userErrors { message }
        }
      }
  shopify_return:
    backend: shopify
    writes: true
    ok: not body.data.returnRequest.userErrors
    graphql: |
      mutation ($id: ID!, $lines: [ReturnRequestLineItemInput!]!) {
        returnRequest(input: {orderId: $id, returnLineItems: $lines}) { userErrors { message } }
      }
