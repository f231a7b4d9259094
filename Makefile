PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
# A notebook's cells share a kernel, so each file stays with one worker.
PARALLEL := --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: serve test quick setup book lab lint bench notebooks

serve: $(READY)
	@$(BIN)/occam serve

test: $(READY)
	$(BIN)/pytest $(PARALLEL)

quick: $(READY)
	$(BIN)/pytest $(PARALLEL) -m quick

setup: $(READY)

book: $(READY)
	@$(BIN)/occam build _build/html

lab: $(READY)
	$(BIN)/jupyter lab --allow-root notebooks/00-fitting-is-not-predicting.ipynb --ServerApp.root_dir=.

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(READY)
	$(BIN)/python -m benchmarks

notebooks: $(READY)
	$(BIN)/python -m occam.execution

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 12))' 2>/dev/null || { \
	  echo "Python 3.12 or later is needed: install it, then run make PYTHON=/path/to/python3.13" >&2; exit 1; }
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(PYTHON) -m venv --clear .venv >/dev/null || { \
	  echo "Python's venv module is missing: on Debian or Ubuntu, run apt install python3-venv" >&2; exit 1; }
	@echo "Installing the Python packages into .venv. This takes a minute or two."
	@$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@
