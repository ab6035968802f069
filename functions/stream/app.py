from xiaoer.lambdas.stream import app
