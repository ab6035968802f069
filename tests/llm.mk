# A real model under llama.cpp. The server is taken from the PATH, or else installed from conda-forge with micromamba.
LLAMA_SERVER ?= $(or $(shell command -v llama-server),.venv-llama/bin/llama-server)
SMALL_MODEL := .venv-models/smollm2-135m.gguf

.PHONY: test-llm bench-chain

test-llm: $(READY) $(LLAMA_SERVER) $(SMALL_MODEL)
	LLAMA_SERVER=$(LLAMA_SERVER) LLAMA_MODEL=$(SMALL_MODEL) $(BIN)/pytest -q -s tests/llm/check_real_model.py $(ARGS)

bench-chain: $(READY)
	$(BIN)/python -m tests.bench.chain

.venv-llama/bin/llama-server:
	micromamba create --quiet --yes --prefix ./.venv-llama --channel conda-forge 'llama.cpp=*=cpu*'

$(SMALL_MODEL): | $(READY)
	$(BIN)/python -m tests.llm.small_model $@
