PYTHON ?= python3
BIN := .venv/bin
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

.venv/.run: pyproject.toml
	@$(PYTHON) scripts/install.py
	@touch $@

.venv/.dev: pyproject.toml
	@$(PYTHON) scripts/install.py --dev
	@touch $@ .venv/.run
