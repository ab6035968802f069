description: Gets some of `order`'s items into `lines`, and their names into `picked`. Other flows call it.
slots:
  items: {type: choice, title: {en: items, zh: 商品}}
  count: {type: integer, title: {en: number, zh: 数量}}
steps:
  - set: {open_items: "{{ order.items | selectattr('quantity') }}", lines: []}
  - if: not open_items
    then:
      - say: {en: "Nothing is left on order {{ order.id }}.", zh: "订单 {{ order.id }} 里已经没有可处理的商品了。"}
      - end: task
  - if: open_items | length > 1
    then:
      - collect: items
        ask: {en: Which items?, zh: 请问是哪些商品？}
        many: true
        choices: {from: open_items, label: "{{ item.name }}"}
      - set: {open_items: "{{ items }}"}
  - each: open_items
    as: line
    do:
      - set: {quantity: 1}
      - if: line.quantity > 1
        then:
          - collect: count
            ask: {en: "How many of the {{ line.quantity }} × {{ line.name }}?", zh: "{{ line.name }}共 {{ line.quantity }} 件，涉及几件？"}
            validate:
              if: 1 <= count <= line.quantity
              else: {en: "Please give a number from 1 to {{ line.quantity }}.", zh: "请输入 1 到 {{ line.quantity }} 之间的数量。"}
          - set: {quantity: "{{ count }}"}
      - set: {lines: "{{ lines + [{'id': line.id, 'name': line.name, 'quantity': quantity}] }}"}
  - set: {picked: "{% for line in lines %}{{ line.quantity }} × {{ line.name }}{{ ', ' if not loop.last }}{% endfor %}"}
