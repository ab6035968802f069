- name: a large refund takes a photo, waits for a supervisor, and is followed up when the return arrives
  turns:
    - {user: please refund order A1006}
    - {user: two of the teapots are cracked, asks: photo}
    - {photo: true, asks: confirm, says: "597.00"}
    - {user: "yes", calls: [], says: supervisor}
    - {wait: 1d, user: "any news?", says: still waiting}
    - {approve: true, calls: [{create_refund: {amount: 597.00}}], says: Refund R1006}
    - {event: {name: return_arrived, data: {order_id: A1002}}, silent: true}
    - {wait: 3d, event: {name: return_arrived, data: {order_id: A1006}}, says: has arrived}

- name: a return that does not come is asked for
  turns:
    - {user: please refund order A1006}
    - {user: two of the teapots are cracked}
    - {press: Skip}
    - {user: "yes"}
    - {approve: true}
    - {wait: 15d, says: has not reached us}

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
