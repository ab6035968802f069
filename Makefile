PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: dev test lint lock

dev: $(READY)
	$(BIN)/xiaoer dev $(ARGS)

test: $(READY)
	$(BIN)/pytest -q -n 2 $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/cfn-lint template.yaml

# Needs uv. The layer's pins are a subset of the project's.
PIN := uv pip compile --quiet --python-version 3.11 --no-header --no-annotate
lock:
	$(PIN) --universal pyproject.toml --group dev -o requirements.txt
	$(PIN) --python-platform x86_64-manylinux_2_28 --group lambda -c requirements.txt -o layers/engine/requirements.txt

$(READY): requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-deps -r requirements.txt
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

include $(wildcard tests/*.mk)
