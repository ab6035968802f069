offer_human: 需要为您转接人工客服吗？
handoff: 正在为您转接人工客服，稍后会在这里回复您。
bot_returned: 智能客服已恢复，继续为您服务。
request_still_open: 您的请求仍在人工客服处，他们会在这里回复您。
answer_goes_to_staff: 您对人工客服的回复仍会转给他们。
staff_away: >-
  人工客服现在不在线，{{ ["今天", "明天"][days] if days < 2 else ["周一", "周二", "周三", "周四", "周五", "周六", "周日"][weekday]
  }} {{ time }}（{{ "北京时间" if timezone == "Asia/Shanghai" else timezone }}）上班。已为您留言，他们会在这里回复。这期间我可以继续为您服务。
ask_contact: 方便留个邮箱或手机号吗？您离开页面后，客服也能联系到您。
contact_noted: 谢谢，客服会通过 {{ contact }} 联系您。
staff_mail_subject: "{{ bot }} 的回复"
staff_mail: "{{ text }}\n\n如需回复，请用原来的浏览器或应用重新打开与 {{ bot }} 的对话。"
summary_who: "{{ conversation }}{{ '（顾客 ' ~ who ~ '）' if who and who != conversation else '' }}：{{ reason }}"
summary_asked: 要求人工客服
summary_stepped_in: 客服主动接管
summary_by_flow: 机器人把此事转给人工
summary_unidentified: 未能验证身份
summary_in_doubt: 店铺系统未能确认一项操作是否已执行
summary_kept_changing: 每次确认后信息都有变化，因此未办理
summary_check: "请核实：{{ action }}（{{ detail }}），Idempotency-Key {{ key }}"
summary_wants: "诉求：{{ task }}{{ '（' ~ detail ~ '）' if detail else '' }}"
summary_done: "机器人已答复：{{ task }}。「{{ detail }}」"
summary_object: "涉及：{{ '订单' if type == 'order' else '商品' if type == 'product' else type }} {{ id }}"
summary_contact: "联系方式：{{ contact }}"
summary_reminder: 顾客仍在等待，请求已提交 {{ minutes }} 分钟。
