- name: 主管不同意，就不退款
  turns:
    - {user: 订单A1006退款}
    - {user: 茶壶碎了, asks: photo}
    - {photo: true}
    - {user: 确认, says: 主管}
    - {approve: false, calls: [], says: 没有通过审批}

- name: 顾客可以撤回
  turns:
    - {user: 订单A1006退款}
    - {user: 茶壶碎了}
    - {photo: true}
    - {user: 确认}
    - {press: 撤回, says: 已撤回}
    - {wait: 8d, calls: [], silent: true}

- name: 主管同意后退款，退货到了会通知
  turns:
    - {user: 订单A1006退款}
    - {user: 茶壶碎了}
    - {photo: true}
    - {user: 确认, calls: []}
    - {approve: true, calls: [{create_refund: {amount: 597.00}}], says: R1006}
    - {event: {name: return_arrived, data: {order_id: A1006}}, says: A1006}

- name: 退货一直没到，会提醒顾客
  turns:
    - {user: 订单A1006退款}
    - {user: 茶壶碎了}
    - {photo: true}
    - {user: 确认}
    - {approve: true}
    - {wait: 15d, says: A1006}
