.PHONY: bench-search fit-search

bench-search: $(READY)
	$(BIN)/python -m tests.bench.retrieval $(DATA) --all
	$(BIN)/python -m tests.bench.casual_questions
	OMP_NUM_THREADS=1 $(BIN)/python -m tests.bench.search_scaling $(DATA)

fit-search: $(READY)
	$(BIN)/python -m tests.bench.fit_retrieval $(DATA)
