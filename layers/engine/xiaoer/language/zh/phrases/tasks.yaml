task_started: ''
task_interrupted: 「{{ task }}」先为您保留。
task_resumed: 好的，继续「{{ task }}」。
task_cancelled: 好的，「{{ task }}」不再继续。
task_lapsed: 间隔太久，之前的请求已失效，本次回复没有执行。要重新「{{ task }}」吗？
task_unavailable: 抱歉，暂时无法为您办理这项业务。
offer_resume: 要继续「{{ task }}」吗？
task_next: 接下来办理「{{ task }}」。
