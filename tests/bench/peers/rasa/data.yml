version: "3.1"
nlu:
  - {intent: greet, examples: "- hello\n- hi\n- hello there\n"}
  - {intent: order_status, examples: "- where is my order\n- check my order\n- order status\n"}
  - {intent: inform, examples: "- A1001\n- A1002\n- it is A1001\n"}
  - {intent: thanks, examples: "- thanks\n- thank you\n- thanks a lot\n"}
rules:
  - {rule: greet, steps: [{intent: greet}, {action: utter_greet}]}
  - {rule: thanks, steps: [{intent: thanks}, {action: utter_thanks}]}
  - {rule: ask, steps: [{intent: order_status}, {action: utter_ask_order_id}]}
  - {rule: answer, steps: [{intent: inform}, {action: utter_status}]}
