.PHONY: test-exhaustive
test-exhaustive: $(READY)
	$(BIN)/pytest -q -n 2 -m exhaustive -rP --show-capture=stdout
