name: Every channel
languages: [en, zh]
rate_limit: 5000
understanding: {encoder: none}
channels:
  crm: {type: webhook, url: "${CRM_URL}", secret: "${CRM_SECRET}", allow: ["${PARTNER_URL}"], timeout: "${CRM_TIMEOUT:-10s}"}
  other: {type: webhook, url: "${OTHER_URL}", secret: "${CRM_SECRET}"}
  mail: {type: email, from: 茶馆 <shop@example.com>, allow: [boss@shop.example, "*@staff.example"]}
  robot: {type: dingtalk_robot, url: "${ROBOT_URL}", secret: "${ROBOT_SECRET}"}
  dingtalk:
    {type: dingtalk, app_key: ding1, app_secret: "${DINGTALK_SECRET}", api_url: "${DINGTALK_URL}", session_urls: ["${DINGTALK_URL}/robot"]}
  feishu:
    type: feishu
    app_id: cli_1
    app_secret: "${FEISHU_SECRET}"
    verification_token: "${FEISHU_TOKEN}"
    encrypt_key: "${FEISHU_KEY}"
    api_url: "${FEISHU_URL}"
  slack: {type: slack, bot_token: "${SLACK_TOKEN}", signing_secret: "${SLACK_SECRET}", api_url: "${SLACK_URL}"}
  slack_staff: {type: slack, bot_token: "${SLACK_TOKEN}", signing_secret: "${SLACK_SECRET}", api_url: "${SLACK_URL}", to: CSTAFF}
  telegram: {type: telegram, bot_token: "${TELEGRAM_TOKEN}", secret_token: "${TELEGRAM_SECRET}", api_url: "${TELEGRAM_URL}"}
  wechat:
    type: wechat
    app_id: wx1
    app_secret: "${WECHAT_SECRET}"
    token: "${WECHAT_TOKEN}"
    encoding_aes_key: "${WECHAT_KEY}"
    mini_program: "${WECHAT_MINI_PROGRAM:-false}"
    product_path: 'pages/tea\?id=([^&]+)'
    api_url: "${WECHAT_URL}"
  whatsapp:
    type: whatsapp
    phone_number_id: "555"
    access_token: "${WHATSAPP_TOKEN}"
    app_secret: "${WHATSAPP_SECRET}"
    verify_token: verify-me
    api_url: "${WHATSAPP_URL}"
reply_tools:
  via_crm: {channel: crm, parameters: &text {text: {required: true, mapped_to: content}}}
  via_other: {channel: other, parameters: *text}
  via_dingtalk: {channel: dingtalk, parameters: *text}
  via_feishu: {channel: feishu, parameters: *text}
  via_slack: {channel: slack, parameters: *text}
  via_slack_staff: {channel: slack_staff, parameters: *text}
  via_telegram: {channel: telegram, parameters: *text}
  via_wechat: {channel: wechat, parameters: *text}
  via_whatsapp: {channel: whatsapp, parameters: *text}
  via_robot:
    channel: robot
    parameters:
      text: {required: true, mapped_to: content}
      mentions: {type: array, default: []}
  via_mail:
    channel: mail
    parameters:
      text: {required: true, mapped_to: body}
      subject: {}
      to: {default: boss@shop.example}
  mail_receipt:
    channel: mail
    template: receipt
    parameters:
      address: {mapped_to: to}
      amount: {required: true}
  post_event:
    channel: crm
    parameters:
      url: {}
      payload: {type: object, required: true}
  open_ticket:
    channel: crm
    description: Open a ticket
    parameters:
      title: {required: true, mapped_to: subject, description: One line}
      priority: {enum: [low, high], default: low}
      count: {type: integer}
      urgent: {type: boolean, default: false}
      tags: {type: array, enum: [billing, parcel]}
      extra: {type: object}
  retired: {channel: crm, enabled: false}
  send_alert: {channel: crm, description: The provider replaces this one}
