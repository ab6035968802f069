# `sam build` runs these from the project's root: see each layer's Metadata in template.yaml.
BIN := $(if $(wildcard .venv/bin/xiaoer),.venv/bin/)
# The bot is compiled by the same copy of xiaoer that will run it.
export PYTHONPATH := $(CURDIR)/layers/engine

build-EngineLayer:
	$(BIN)python3 -m xiaoer.cli.packaging.engine_layer "$(ARTIFACTS_DIR)"

build-BotLayer:
	$(BIN)xiaoer build layers/bot --out "$(ARTIFACTS_DIR)/bot"
	$(BIN)python3 -m xiaoer.cli.packaging.bytecode "$(ARTIFACTS_DIR)"
