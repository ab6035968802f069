from xiaoer.lambdas.sweep import handler
