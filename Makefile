# Each target sets up what it needs in .venv, at the versions in constraints.txt.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := PIP_CONSTRAINT=constraints.txt $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Bots cannot write bytecode in their sandbox, nor can any process where PYTHONDONTWRITEBYTECODE is set.
COMPILE := $(BIN)/python -m compileall -q arena
RESOLVE := $(BIN)/uv pip compile --quiet pyproject.toml --all-extras --only-binary :all: --no-header --no-annotate
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal

.PHONY: run install test test-all quick-tests lint bench experiments pins wheels

run: .venv/installed
	@$(BIN)/arena run $(ARGS)

install: .venv/installed

test: .venv/installed-dev
	@$(MAKE) --no-print-directory --jobs 2 --output-sync lint quick-tests

test-all: test
	$(PYTEST) -m slow $(ARGS)

quick-tests: .venv/installed-dev
	@$(COMPILE)
	$(PYTEST) -m "not slow" $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: .venv/installed
	@$(COMPILE)
	$(BIN)/python -m benchmarks.referee $(ARGS)
	$(BIN)/python -m benchmarks.engine_speed

experiments: .venv/installed-dev
	$(BIN)/python -m experiments $(ARGS)

# Rewrites constraints.txt, keeping the versions that still fit. ARGS=--upgrade renews them all.
pins: .venv/installed-dev
	$(RESOLVE) --universal --python-version 3.11 --output-file constraints.txt $(ARGS)

# Checks that the pins have wheels for each Python and platform that the README names.
wheels: .venv/installed-dev
	@set -e; for platform in x86_64-manylinux_2_28 aarch64-manylinux_2_28 aarch64-apple-darwin x86_64-apple-darwin; do \
	  for python in 3.11 3.12 3.13 $$([ $$platform = x86_64-apple-darwin ] || echo 3.14 3.15); do \
	    echo "Python $$python on $$platform"; \
	    MACOSX_DEPLOYMENT_TARGET=14.0 $(RESOLVE) --constraints constraints.txt \
	      --python-version $$python --python-platform $$platform >/dev/null; \
	  done; \
	done

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@$(COMPILE)
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[cluster,postgres,rl,dev]'
	@touch $@ .venv/installed
