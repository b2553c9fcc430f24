# Each target does its own set-up. docs/development.md describes them.

PYTHON ?= python3
WORKERS ?= auto
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: serve test lint bench pillow

serve: .venv/has-mazefill
	$(BIN)/mazefill serve $(ARGS)

test: lint
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n $(WORKERS) --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/has-test node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx --no -- biome ci --error-on-warnings
	npx --no -- tsc --project tsconfig.json
	npx --no -- tsc --project tsconfig.worker.json

bench: .venv/has-bench
	PYTHONPATH=tools $(BIN)/python -m bench $(ARGS)

pillow: .venv/has-mazefill
	PYTHONPATH=tools $(BIN)/python -m pillow_wasm

.venv/has-mazefill: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(PIP) pip==26.3.1
	$(PIP) --editable .
	touch $@

.venv/has-test .venv/has-bench: .venv/has-%: .venv/has-mazefill
	$(PIP) --group $*
	touch $@

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo "The tests need Node.js 20 or later, with npm: https://nodejs.org" >&2; exit 1; }
	npm ci --ignore-scripts --no-audit --no-fund
