PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: dev test test-e2e lint lock

dev: $(READY)
	$(BIN)/xiaoer dev $(ARGS)

test: $(READY)
	$(BIN)/pytest -q -n 2 --ignore tests/e2e $(ARGS)

# Real processes and a real browser.
test-e2e: $(READY)
	$(BIN)/pytest -q -n 2 tests/e2e $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/cfn-lint template.yaml

# Needs uv. The layer's pins are a subset of the project's.
PIN := uv pip compile --quiet --no-header --no-annotate
UNUSED_IN_LAMBDA := filelock flatbuffers fsspec hf-xet huggingface-hub protobuf tqdm
lock:
	$(PIN) --python-version 3.11 --universal pyproject.toml --group dev -o requirements.txt
	$(PIN) --python-version 3.13 --python-platform x86_64-manylinux_2_34 --group lambda -c requirements.txt \
		$(addprefix --no-emit-package ,$(UNUSED_IN_LAMBDA)) -o layers/engine/requirements.txt

$(READY): requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-deps --no-compile -r requirements.txt
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

XIAOER := $(BIN)/xiaoer
include layers/engine/deploy.mk
include $(wildcard tests/*.mk)
