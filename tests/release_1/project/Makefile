.PHONY: dev test

dev:
	xiaoer dev $(ARGS)

test:
	xiaoer test $(ARGS)

include layers/engine/deploy.mk
