name: Teahouse Goods
languages: [en, zh]
timezone: Asia/Shanghai
catalog: {currency: ¥}
web:
  guests: true
  starters:
    - {en: "Where is my parcel?", zh: 我的快递到哪了？}
    - {en: "What is your return policy?", zh: 退货政策是什么？}
    - {en: Show me your products, zh: 有什么推荐的？}
    - {en: "I'd like a refund", zh: 申请退款}

# The model is off until LLM_MODEL is set. In .env, for example:
#   LLM_URL=https://api.deepseek.com
#   LLM_MODEL=deepseek-flash
#   LLM_KEY=…
models:
  main:
    provider: "${LLM_PROVIDER:-openai}"
    endpoint: "${LLM_URL:-}"
    name: "${LLM_MODEL}"
    api_key: "${LLM_KEY:-}"
    region: "${LLM_REGION:-}"
    daily_cap: {tokens: 2000000}
understanding: {model: main, topics: shop}
agents:
  default:
    model: main
    prompt: You are the attendant of Teahouse Goods, a small shop for tea and teaware. You are warm and to the point.
    tools: [list_orders, get_order, list_products, get_product, send_card]
    memory: true

channels:
  # Off until CRM_URL and CRM_SECRET are set.
  crm: {type: webhook, url: "${CRM_URL}", secret: "${CRM_SECRET}"}
  # Under `xiaoer dev`, what these two send is caught: see /_dev/caught. Set DING_URL to post to a real group.
  IM_NOTIFICATION: {type: dingtalk_robot, url: "${DING_URL}", secret: "${DING_SECRET}"}
  mail: {type: email, from: "${MAIL_FROM:-shop@example.com}", allow: ["*@example.com"]}

reply_tools:
  send_notification:
    channel: IM_NOTIFICATION
    description: Tell the staff group
    parameters:
      message: {type: string, required: true, mapped_to: content}
      mentions: {type: array, default: [], description: Mobile numbers or user ids}
  email_receipt:
    channel: mail
    description: Mail the customer a receipt for a refund
    template: refund_receipt
    parameters:
      to: {default: customer@example.com}  # for a demo customer whose address is not known
      order_id: {required: true}
      refund_id: {required: true}
      amount: {required: true}
