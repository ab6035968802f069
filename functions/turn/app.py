from xiaoer.lambdas.turn import handler
