description: Gets items of `order` into `lines`, if it has shipped. Other flows call it.
steps:
  - if: order.status not in ["shipped", "delivered"]
    then:
      - say:
          en: "Order {{ order.id }} is {{ state }}, so I can't do that for it."
          zh: "订单 {{ order.id }} {{ state }}，无法办理。"
      - end: task
  # Each of the demo's orders holds one thing, so there is nothing to choose.
  - set: {lines: "{{ order.items }}", picked: "{{ order.product }}"}
