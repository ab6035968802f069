- name: 重复送达的确认只退款一次
  turns:
    - {user: 订单A1002帮我退款, asks: reason}
    - {user: 杯子有裂纹, asks: confirm, says: "19.90"}
    - user: 确认
      twice: true
      calls: [{create_refund: {order_id: A1002, amount: 19.90, reason: 杯子有裂纹}}]
      says: 退款 R1002
    - {user: 订单A1002帮我退款, says: 无需再退款, asks: null}

- name: 店铺拒绝退款时如实告知
  turns:
    - {user: 订单A1002帮我退款}
    - {user: 杯子有裂纹}
    - {press: 确认, fail: {create_refund: not_refundable}, says: 无法退款, never_says: 已提交}

- name: 退款超时后自动核实
  turns:
    - {user: 订单A1002帮我退款}
    - {user: 杯子有裂纹}
    - {user: 确认, fail: {create_refund: timeout}, says: 正在核实}
    - {wait: 2m, calls: [create_refund], says: 退款 R1002}

- name: 转人工后机器人不再回答，到时自动恢复
  turns:
    - {user: 转人工, handled_by: human}
    - {user: 有人吗, silent: true}
    - {wait: 31m, handled_by: bot, says: 已恢复}
