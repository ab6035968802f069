name: Test store
languages: [en, zh]
rate_limit: 5000
understanding: {encoder: none, model: main}
models:
  main:
    provider: "${LLM_PROVIDER:-openai}"
    endpoint: "${LLM_URL}"
    name: "${LLM_MODEL:-scripted}"
    api_key: "${LLM_KEY:-}"
    price: {input: 2, output: 10}
  hasty: {endpoint: "${LLM_URL}", name: scripted, timeout: 1s}
  capped: {endpoint: "${LLM_URL}", name: scripted, daily_cap: {tokens: 200}}
agents:
  default:
    model: main
    prompt: You are Momo, the store's assistant. Our hotline is 010-12345678.
    tools: [get_order, send_card, notify_staff]
    mcp_servers: [warehouse]
    web_search: true
    memory: true
  plain: {model: main, skills: [], max_tokens: 48, temperature: 0, history_tokens: 60}
  hasty: {model: hasty}
  capped: {model: capped}
mcp_servers:
  warehouse:
    url: "${MCP_URL}"
    headers: {Authorization: "Bearer ${MCP_TOKEN:-none}"}
    tools: [stock.level]
    trust_read_only: true
web_search: {provider: searxng, url: "${SEARCH_URL}"}
content_filter: {words: [Rival Mart, 某宝]}
backends:
  shop: {url: "${SHOP_URL}"}
actions:
  get_order: {backend: shop, get: "/orders/{{ order_id }}", owner: customer_id}
  create_refund: {backend: shop, post: /refunds, writes: true}
  unsubscribe: {backend: shop, post: /unsubscribe, writes: true}
  remind: {backend: shop, post: /reminders, writes: true}
channels:
  staff: {type: webhook, url: "${CRM_URL}", secret: "${CRM_SECRET}"}
reply_tools:
  notify_staff:
    channel: staff
    parameters:
      message: {type: string, required: true, mapped_to: content}
      mentions: {type: array, default: []}
