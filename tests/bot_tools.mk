.PHONY: test-guides bench-test-command

# Follows the tutorial and the quick start, command by command.
test-guides: $(READY)
	$(BIN)/pytest -q tests/e2e/check_guides.py $(ARGS)

bench-test-command: $(READY)
	$(BIN)/python -m tests.bench.conversation_tests
