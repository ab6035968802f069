from xiaoer.lambdas.webhook import handler
