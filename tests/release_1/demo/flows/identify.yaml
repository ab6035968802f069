description: Finds out who a guest or a chat platform's user is. Other flows call it.
if: not customer.id
slots:
  email: {type: email}
steps:
  - collect: email
    ask: {en: "Which email address did you order with? (In this demo, any will do.)", zh: 请问您下单时用的邮箱是？（演示店铺，任意邮箱均可。）}
  - identify: find_customer
    with: {email: "{{ email }}"}
