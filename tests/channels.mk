.PHONY: test-delivery bench-webhook

# `make test-exhaustive` runs these too.
test-delivery: $(READY)
	$(BIN)/pytest -q -m exhaustive -rP --show-capture=stdout tests/integration/channels

bench-webhook: $(READY)
	$(BIN)/python -m tests.bench.cold_webhook

.PHONY: bench-sweep
bench-sweep: $(READY)
	$(BIN)/python -m tests.bench.sweep
