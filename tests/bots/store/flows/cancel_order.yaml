title: {en: Order cancellation, zh: 取消订单}
examples: [cancel the order, I want to cancel an order, call off my purchase, 取消订单, 把订单撤销]
steps:
  - say: {en: Orders are cancelled on the website., zh: 请在网站上取消订单。}
