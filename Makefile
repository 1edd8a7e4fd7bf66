PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin

.PHONY: run test lint lint-python lint-js bench rules

run: .venv/.run
	$(BIN)/gamehub serve $(if $(CONFIG),--config $(CONFIG))

# Without npm, the tests that need axe-core are skipped.
test: .venv/.dev $(if $(shell command -v npm),node_modules/.installed)
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

bench: .venv/.dev
	$(BIN)/python -m benchmarks.speed $(ARGS)

rules: .venv/.run
	$(BIN)/python -m docs.make_rules

lint: lint-python lint-js

lint-python: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: node_modules/.installed
	$(NODE_BIN)/tsc
	$(NODE_BIN)/biome check --error-on-warnings

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[play]'
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/.run

node_modules/.installed: package.json package-lock.json
	npm ci --no-audit --no-fund
	touch $@
