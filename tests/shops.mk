.PHONY: test-shopify test-medusa bench-catalogue

NODE := $(CURDIR)/.venv-node
MEDUSA ?= $(CURDIR)/.venv-medusa
SHOPIFY_SCHEMA := .venv-shopify/package/dist/data/admin_2026-10.json.gz

# The starter's queries, validated against Shopify's published schema and executed on it.
test-shopify: $(READY) $(SHOPIFY_SCHEMA)
	SHOPIFY_SCHEMA=$(SHOPIFY_SCHEMA) $(BIN)/pytest -q tests/integration/shops/test_shopify.py $(ARGS)

$(SHOPIFY_SCHEMA):
	command -v npm || micromamba create --yes --quiet --prefix $(NODE) --channel conda-forge nodejs=24
	mkdir -p .venv-shopify
	cd .venv-shopify && tar xzf "$$(PATH=$(NODE)/bin:$$PATH npm pack --silent @shopify/dev-mcp@1.16.0)" $(@:.venv-shopify/%=%)

# The starter, on a real Medusa and PostgreSQL that the tests start and stop.
test-medusa: $(READY) $(MEDUSA)/.ready
	cp tests/medusa/medusa-config.js $(MEDUSA)
	MEDUSA_INSTALLED=$(MEDUSA) $(BIN)/pytest -q tests/integration/shops/test_medusa.py $(ARGS)

$(MEDUSA)/.ready: tests/medusa/package.json
	[ -d $(MEDUSA)/programs ] || micromamba create --yes --quiet --prefix $(MEDUSA)/programs --channel conda-forge nodejs=24 postgresql
	cp $< $(MEDUSA)
	cd $(MEDUSA) && PATH=$(MEDUSA)/programs/bin:$$PATH \
		npm install --ignore-scripts --legacy-peer-deps --no-package-lock --no-audit --no-fund --loglevel error
	touch $@

bench-catalogue: $(READY)
	$(BIN)/python -m tests.bench.catalogue
	$(BIN)/python -m tests.bench.catalogue --settings 'understanding: {topics: shop}'
	OMP_NUM_THREADS=1 $(BIN)/python -m tests.bench.catalogue --scale
	OMP_NUM_THREADS=1 $(BIN)/python -m tests.bench.catalogue_published
