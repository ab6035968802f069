examples: [show the menu]
steps:
  - say: Anything else?
    buttons:
      - {title: Count, flow: count}
      - {title: The long way round, payload: "count to three{{ ' ' * 2100 }}"}
  - say: Your orders
    cards:
      - {title: Order A1001, content: Kettle, object: {type: order, id: A1001}}
      - {title: Order A1002, content: Teapot, object: {type: order, id: A1002}}
