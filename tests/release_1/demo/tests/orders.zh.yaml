- name: 从卡片中点选订单
  turns:
    - {user: 帮我查一下我的订单, intent: order_status, asks: order_id, says: [A1001, A1003], never_says: B2001}
    - {press: A1003, says: 待发货, asks: null}

- name: 别人的订单和不存在的订单一样
  turns:
    - {user: 订单B2001是什么状态, says: 没有找到这个订单, never_says: "398", asks: order_id}
    - {user: A1002, says: 已签收}

- name: 访客先确认身份
  guest: true
  turns:
    - {user: 我的快递现在到哪了, asks: email}
    - {user: mei@example.com, asks: order_id, calls: [find_customer, list_orders]}
    - {user: A1001, says: [SF7301001, 明天送达]}

- name: 未发货的订单没有物流
  turns:
    - {user: 查下A1003的物流, says: 暂无物流信息}

- name: 发货前可以取消订单
  turns:
    - {user: 我想取消订单A1003, asks: confirm, says: "89.50", buttons: [确认, 取消]}
    - {press: 确认, calls: [{cancel_order: {order_id: A1003}}], says: 已取消}

- name: 已发货的订单不能取消
  turns:
    - {user: 我想取消订单A1001, says: 无法取消, asks: null}

- name: 发货前可以修改地址
  turns:
    - {user: 帮我修改A1003的收货地址, asks: address}
    - {user: 宁波, says: 完整的地址, asks: address}
    - {user: 宁波市荷花路3号, asks: confirm}
    - {user: 确认, calls: [{change_address: {address: 宁波市荷花路3号}}], says: 将寄往 宁波市荷花路3号}

- name: 已签收的订单不能修改地址
  turns:
    - {user: 帮我修改A1002的收货地址, says: 无法修改地址}
