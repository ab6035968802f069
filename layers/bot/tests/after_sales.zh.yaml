- name: 开发票
  turns:
    - {user: "订单A1002我要开发票"}
    - {user: "柳巷贸易"}
    - {press: 跳过}
    - {user: "确认", says: 开票申请已提交}

- name: 开发票，店铺系统故障时转人工
  turns:
    - {user: "订单A1002我要开发票"}
    - {user: "柳巷贸易"}
    - {press: 跳过}
    - {user: "确认", fail: request_invoice, track: human}

- name: 开发票，订单状态不符
  turns:
    - {user: "订单A1005我要开发票", says: 无法开票, asks: null}

- name: 催发货
  turns:
    - {user: "帮我催一下发货 A1003", says: 催促发货}

- name: 催发货，店铺系统故障时转人工
  turns:
    - {user: "帮我催一下发货 A1003", fail: hurry_order, track: human}

- name: 催发货，订单状态不符
  turns:
    - {user: "帮我催一下发货 A1001", says: 运输中, asks: null}

- name: 换货
  turns:
    - {user: "订单A1002申请换货"}
    - {user: "白色的"}
    - {user: "确认", says: 换货申请已提交}

- name: 换货，店铺系统故障时转人工
  turns:
    - {user: "订单A1002申请换货"}
    - {user: "白色的"}
    - {user: "确认", fail: request_return, track: human}

- name: 换货，订单状态不符
  turns:
    - {user: "订单A1003申请换货", says: 无法办理, asks: null}

- name: 少件
  turns:
    - {user: "订单A1002少发了一件"}
    - {user: "盒子是空的", says: 已为您登记}

- name: 少件，店铺系统故障时转人工
  turns:
    - {user: "订单A1002少发了一件"}
    - {user: "盒子是空的", fail: report_problem, track: human}

- name: 少件，订单状态不符
  turns:
    - {user: "订单A1003少发了一件", says: 无法办理, asks: null}

- name: 已退款的订单和没有退款的订单
  turns:
    - {user: "订单A1004的退款到了吗", says: 已原路退回}
    - {user: "订单A1001的退款到了吗", says: 没有退款记录}

- name: 还没发货的订单和已签收的订单
  turns:
    - {user: "查一下A1003的物流", says: 48 小时内发货}
    - {user: "查一下A1002的物流", says: 如果您没有收到}
