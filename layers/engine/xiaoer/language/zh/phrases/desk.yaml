offer_human: 需要为您转接人工客服吗？
handoff: 正在为您转接人工客服，稍后会在这里回复您。
bot_returned: 智能客服已恢复，继续为您服务。
