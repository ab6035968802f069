title: {en: Book a tasting, zh: 预约品茶}
description: The customer wants to come to the shop for a tea tasting.
examples: [
  book a tasting, I'd like to book a tea tasting, reserve a tasting for us, can we come in to taste some tea,
  make a tasting reservation, book a tasting for 5 people, I want a tasting on Sunday, sign me up for a tasting,
  reserve seats for a tasting at 11am, arrange a tasting visit,
  预约品茶, 我想预约品茶, 帮我约个品茶, 想去店里品茶, 订个品茶的位子, 预约五个人品茶, 周日想来品茶, 我要报名品茶,
  约上午十一点的品茶, 能约到店试茶吗,
  ]
slots:
  day: {type: date, title: {en: day, zh: 日期}}
  guests: {type: integer, title: {en: people, zh: 人数}}
  time:
    type: time
    title: {en: time, zh: 时间}
  name:
    type: name
    title: {en: name, zh: 姓名}
steps:
  - collect: day
    ask: {en: "Which day?", zh: 请问约哪一天？}
  - collect: guests
    ask: {en: "How many people?", zh: 请问一共几位？}
  - collect: time
    ask: {en: "At what time?", zh: 请问几点到？}
  - collect: name
    ask: {en: "In what name?", zh: 请问您的姓名？}
  - confirm:
      en: "Book {{ day }} at {{ time }} for {{ guests }}, in the name of {{ name }}?"
      zh: "确认为 {{ name }} 预约 {{ day }} {{ time }}，共 {{ guests }} 位吗？"
  - action: book_tasting
    with: {day: "{{ day }}", guests: "{{ guests }}", time: "{{ time }}", name: "{{ name }}"}
  - say: {en: See you then., zh: 已经约好了。}
