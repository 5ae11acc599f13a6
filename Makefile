PYTHON ?= python$(file < .python-version)
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-slow test-backends lint clean

run: $(VENV)/installed
	$(BIN)/hybridmt run

test: $(VENV)/installed
	$(BIN)/pytest -q

test-slow: $(VENV)/installed-backends
	$(BIN)/pytest -q -m slow

# Needs the tools that are built by hand: see docs/backends.md.
test-backends: $(VENV)/installed
	$(BIN)/pytest -q -m backends

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

clean:
	rm -rf $(VENV) build dist *.egg-info .mypy_cache .pytest_cache .ruff_cache
	find pipeline wrappers tests benchmarks -name __pycache__ -prune -exec rm -rf {} +

$(VENV)/installed: setup.cfg pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

$(VENV)/installed-backends: $(VENV)/installed .ci/install-backends
	bash .ci/install-backends $(VENV)
	touch $@
