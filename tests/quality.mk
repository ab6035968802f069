.PHONY: bench-quality

# DATA holds the public data sets, laid out as docs/understanding.md describes.
bench-quality: export OMP_NUM_THREADS = 1
bench-quality: export OPENBLAS_NUM_THREADS = 1
bench-quality: $(READY)
	$(if $(DATA),,$(error Give the folder of data sets: make bench-quality DATA=path))
	$(BIN)/python -m tests.bench.intents "$(DATA)"
	$(BIN)/python -m tests.bench.retrieval "$(DATA)"

.PHONY: bench-talk
bench-talk: $(READY)
	$(BIN)/python -m tests.bench.talk $(MODEL)
