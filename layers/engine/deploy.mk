# Included by the project's Makefile. ARGS go to `sam deploy`; samconfig.toml names the stack.
PYTHON ?= python3
XIAOER ?= xiaoer
SAM := .venv-sam/bin/sam
export SAM_CLI_TELEMETRY ?= 0

.PHONY: build deploy

build: $(READY) $(SAM)
	$(SAM) validate --lint
	$(SAM) build
	PYTHONPATH=layers/engine $(PYTHON) -m xiaoer.tooling.packaging.sizes .aws-sam/build

deploy: build
	$(SAM) deploy $(ARGS)
	$(XIAOER) secrets
	$(XIAOER) publish --if-needed

# SAM pins its own boto3, so it gets its own environment.
$(SAM):
	$(PYTHON) -m venv .venv-sam
	.venv-sam/bin/pip install --quiet aws-sam-cli==1.170.0
