.PHONY: bench-test-command
bench-test-command: $(READY)
	$(BIN)/python -m tests.bench.conversation_tests
