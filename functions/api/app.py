from xiaoer.lambdas.api import handler
