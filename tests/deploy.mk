# Checks of the built stack. They need Linux and Lambda's version of Python, but no Docker and no AWS account.
LAMBDA_PYTHON = $(or $(shell PYTHONPATH=layers/engine $(PYTHON) -m xiaoer.tooling.packaging.bytecode),\
	$(error Python 3.13 was not found; `uv python install 3.13` is one way to get it))
RUNTIME := .venv-runtime/awslambdaric
MINISTACK := .venv-ministack/bin/ministack

.PHONY: test-deploy test-install

test-deploy: build $(RUNTIME) $(MINISTACK)
	$(BIN)/pytest -q tests/deploy/check_built_functions.py tests/deploy/check_ministack.py $(ARGS)

test-install: $(READY) $(SAM)
	$(BIN)/pytest -q tests/deploy/check_installs.py $(ARGS)

# Lambda's runtime client alone, as in /var/runtime.
$(RUNTIME):
	$(LAMBDA_PYTHON) -m pip install --quiet --target .venv-runtime awslambdaric==4.2.3

# It runs functions with its own Python.
$(MINISTACK):
	$(LAMBDA_PYTHON) -m venv .venv-ministack
	.venv-ministack/bin/pip install --quiet ministack==1.5.33 aws-sam-translator
