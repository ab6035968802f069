version: "3.1"
intents: [greet, order_status, inform, thanks]
slots:
  order_id:
    type: text
    influence_conversation: false
    mappings: [{type: from_text, intent: inform}]
responses:
  utter_greet: [{text: Hello!}]
  utter_thanks: [{text: You're welcome.}]
  utter_ask_order_id: [{text: "What is the order number?"}]
  utter_status: [{text: "Order {order_id} is on its way."}]
