from xiaoer.lambdas.deliver import handler
