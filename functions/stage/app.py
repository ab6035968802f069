from xiaoer.lambdas.stage import handler
