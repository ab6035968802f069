# Each peer gets its own environment. LangGraph runs on Lambda's Python, as xiaoer does; Rasa 3.6 needs Python 3.10.
RASA_PYTHON ?= python3.10
RELEASE_1 := .venv-release-1

.PHONY: bench bench-docs bench-rasa

bench: build .venv-langgraph/bin/python $(RELEASE_1)/built
	$(BIN)/python -m tests.bench.peers_and_costs $(ARGS)
	$(BIN)/python -m tests.bench.sweep
	$(BIN)/python -m tests.bench.stored_turns

bench-docs: ARGS = --chart docs/performance.svg --page docs/performance.md
bench-docs: bench

bench-rasa: .venv-rasa/bench.tar.gz bench

# Release 1 is taken from the history, and built by its own Makefile.
$(RELEASE_1)/built: | $(SAM)
	mkdir -p $(RELEASE_1)
	git archive 8bf77c8 | tar -x -C $(RELEASE_1)
	$(MAKE) -C $(RELEASE_1) build SAM=$(CURDIR)/$(SAM)
	touch $@

.venv-langgraph/bin/python:
	$(LAMBDA_PYTHON) -m venv .venv-langgraph
	.venv-langgraph/bin/pip install --quiet langgraph==1.3.6 langgraph-checkpoint-aws==1.2.6

.venv-rasa/bin/rasa:
	$(RASA_PYTHON) -m venv .venv-rasa
	.venv-rasa/bin/pip install --quiet rasa==3.6.21

.venv-rasa/bench.tar.gz: .venv-rasa/bin/rasa $(wildcard tests/bench/peers/rasa/*)
	cd .venv-rasa && RASA_TELEMETRY_ENABLED=false bin/rasa train --quiet --out . --fixed-model-name bench \
		$(foreach part,config domain data,--$(part) ../tests/bench/peers/rasa/$(part).yml)
