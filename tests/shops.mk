.PHONY: test-shopify bench-catalogue

NODE := $(CURDIR)/.venv-node
SHOPIFY_SCHEMA := .venv-shopify/package/dist/data/admin_2026-10.json.gz

# The starter's queries, validated against Shopify's published schema and executed on it.
test-shopify: $(READY) $(SHOPIFY_SCHEMA)
	SHOPIFY_SCHEMA=$(SHOPIFY_SCHEMA) $(BIN)/pytest -q tests/integration/shops/test_shopify.py $(ARGS)

$(SHOPIFY_SCHEMA):
	command -v npm || micromamba create --yes --quiet --prefix $(NODE) --channel conda-forge nodejs=24
	mkdir -p .venv-shopify
	cd .venv-shopify && tar xzf "$$(PATH=$(NODE)/bin:$$PATH npm pack --silent @shopify/dev-mcp@1.16.0)" $(@:.venv-shopify/%=%)

bench-catalogue: $(READY)
	$(BIN)/python -m tests.bench.catalogue
	OMP_NUM_THREADS=1 $(BIN)/python -m tests.bench.catalogue --scale
