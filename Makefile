PYTHON ?= python3
BIN := .venv/bin
# pip compiles no editable install, and where PYTHONDONTWRITEBYTECODE is set nothing else would.
COMPILE := $(BIN)/python -m compileall -q kubelings checks
# Each worker runs a control plane of its own, and spends much of its time waiting on it.
WORKERS ?= 3

.PHONY: run test test-all test-kind lint bench

run: .venv/.run
	@$(BIN)/kubelings $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n $(WORKERS) --dist worksteal --quick $(ARGS)

test-all: .venv/.dev
	$(BIN)/pytest -n $(WORKERS) --dist worksteal $(ARGS)

# With no container engine these tests skip, and say so.
test-kind: .venv/.dev
	$(BIN)/pytest -m kind -rs $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "kubelings needs Python 3.11 or newer. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@$(COMPILE)
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@$(COMPILE)
	@touch $@ .venv/.run
