.PHONY: bench-search

bench-search: $(READY)
	$(BIN)/python -m tests.bench.retrieval $(DATA) --all
	OMP_NUM_THREADS=1 $(BIN)/python -m tests.bench.search_scaling $(DATA)
