# Each target does its own set-up. docs/development.md describes them.

BIN := .venv/bin
IS_RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
# The first of these that is recent enough: the python3 that comes with macOS is not.
PYTHONS := python3 python3.14 python3.13 python3.12 python3.11
PYTHON ?= $(firstword $(shell for name in $(PYTHONS); do $$name $(IS_RECENT) && echo $$name && break; done) python3)
WORKERS ?= auto
VENV_WORKS := $(shell $(BIN)/python $(IS_RECENT) && $(BIN)/python -c 'import pip' 2>/dev/null && echo yes)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: serve test lint bench dist pillow mend-venv

serve: .venv/has-mazefill
	$(BIN)/python -m mazefill serve $(ARGS)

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

dist: .venv/has-dist
	PYTHONPATH=tools $(BIN)/python -m release $(ARGS)

pillow: .venv/has-mazefill
	PYTHONPATH=tools $(BIN)/python -m pillow_wasm

# For a .venv that is missing, that a failed set-up left, or whose Python is too old or gone.
# One that lacks nothing but pip is given pip, and keeps its packages.
mend-venv:
	@$(BIN)/python $(IS_RECENT) && $(BIN)/python -m ensurepip >/dev/null 2>&1 && exit; \
	$(PYTHON) $(IS_RECENT) || { \
	  echo "mazefill needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) --version 2>/dev/null || echo missing)." \
	    "Install one from https://www.python.org, or name it: make $(MAKECMDGOALS) PYTHON=/path/to/python" >&2; exit 1; }; \
	$(PYTHON) -m venv --clear .venv || { \
	  echo "$(PYTHON) could not make a virtual environment. On Debian or Ubuntu, install python3-venv." >&2; exit 1; }

.venv/has-mazefill: pyproject.toml $(if $(VENV_WORKS),,mend-venv)
	$(PIP) pip==26.3.1
	$(PIP) --editable .
	touch $@

.venv/has-test .venv/has-bench .venv/has-dist: .venv/has-%: .venv/has-mazefill
	$(PIP) --group $*
	touch $@

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo "The tests need Node.js 20 or later, with npm: https://nodejs.org" >&2; exit 1; }
	npm ci --ignore-scripts --no-audit --no-fund
