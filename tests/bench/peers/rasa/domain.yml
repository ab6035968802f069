version: "3.1"
intents: [greet, order_status, inform, thanks]
slots:
  order_id:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_text, intent: inform, conditions: [{active_loop: order_form, requested_slot: order_id}]}
      - {type: from_trigger_intent, intent: order_status, value: null}
forms:
  order_form: {required_slots: [order_id]}
responses:
  utter_greet: [{text: Hello!}]
  utter_thanks: [{text: You're welcome.}]
  utter_ask_order_id: [{text: "What is the order number?"}]
  utter_status: [{text: "Order {order_id} is on its way."}]
