approval_needed: 这需要主管审批。我已经提交，一有结果就在这里告诉您。
approval_pending: "您的申请（{{ task }}{{ '，' ~ about if about }}）还在等待审批，一有结果就在这里告诉您。"
approval_withdrawn: "已撤回您的申请（{{ task }}），没有办理。"
approval_declined: "抱歉，您的申请（{{ task }}）没有通过审批。"
approval_expired: "抱歉，您的申请（{{ task }}）未能按时审批，没有办理。"
approval_for_staff: "会话 {{ conversation }} 需要审批：{{ ask }}"
nothing_to_withdraw: 这个申请已不在等待审批，无法撤回。
task_waits_its_turn: "您之前的申请（{{ task }}）有新进展，办完这件事我们再继续。"
button_withdraw: 撤回
button_another_request: 另外申请
