# Any Python 3 will do: it only installs uv, which finds or fetches the one in .python-version.
PYTHON ?= python3
UV := $(or $(shell command -v uv),_build/uv/bin/uv)
BIN := .venv/bin
READY := .venv/ready
TOOLS := node_modules/ready
# A notebook's cells share a kernel, so each file stays with one worker.
PARALLEL := --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
# uv installs no bytecode. Unless Python may keep its own, every kernel compiles PyMC afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve test quick setup book lab lint bench notebooks widgets

serve: $(READY)
	@$(BIN)/occam serve

test: $(READY)
	npm test --silent
	$(BIN)/pytest $(PARALLEL)

quick: $(READY)
	npm test --silent
	$(BIN)/pytest $(PARALLEL) -m quick

setup: $(READY)

book: $(READY)
	@$(BIN)/occam build _build/html

lab: $(READY)
	$(BIN)/jupyter lab --allow-root notebooks/00-fitting-is-not-predicting.ipynb --ServerApp.root_dir=.

lint: $(READY) $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

bench: $(READY)
	$(BIN)/python -m benchmarks

notebooks: $(READY)
	$(BIN)/python -m occam.execution

widgets: $(READY)
	$(BIN)/python -m occam.publish.scripts

$(TOOLS): package.json src/occam/browser/package.json
	npm install --silent --no-package-lock --ignore-scripts --no-audit
	@touch $@

$(READY): pyproject.toml constraints.txt .python-version | $(UV)
	@echo "Installing the Python packages into .venv."
	@$(BIN)/python --version 2>/dev/null | grep -qF " $$(cat .python-version)." || $(UV) venv --quiet --clear
	@$(UV) pip install --quiet --python .venv --constraint constraints.txt --editable '.[dev]'
	@touch $@

# Started outside this folder, where pyenv would insist on .python-version.
_build/uv/bin/uv:
	@cd / && $(PYTHON) -m venv --clear "$(CURDIR)/_build/uv" >/dev/null || { \
	  echo "Install uv, or Python 3 with its venv module (on Debian or Ubuntu: apt install python3-venv)." >&2; exit 1; }
	@_build/uv/bin/python -m pip install --quiet --constraint constraints.txt uv
