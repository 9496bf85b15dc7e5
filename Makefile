PYTHON ?= python3
BIN := .venv/bin
UV := $(shell uv --version >/dev/null 2>&1 && command -v uv || echo .tools/bin/uv)
COMPILE := $(UV) pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
UV_PIN = $(shell grep -o '^uv==[^ ]*' requirements-dev.lock)
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check
CHECK_PYTHON = $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	echo "Quizsite needs Python 3.11 or newer, and $(PYTHON) is $$($(PYTHON) -V 2>&1 | grep ^Python || echo missing)." \
	"Install one and name it, as in: make run PYTHON=python3.13" >&2; exit 1; }

.PHONY: run test lint setup lock fixture bench drill

# Options for `start` go in ARGS, as in: make run ARGS="--port 8080"
run: setup
	@exec $(BIN)/python manage.py start $(ARGS)

test: lint
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

setup: .venv/.installed

.venv/.installed: pyproject.toml requirements-dev.lock | $(UV)
	@$(CHECK_PYTHON)
	@echo "Installing Quizsite and its libraries into .venv. This can take a minute, once."
	@$(UV) venv --quiet --allow-existing --no-project --python $(PYTHON) .venv
	@$(UV) pip sync --quiet --python $(BIN)/python --compile-bytecode requirements-dev.lock
	@$(UV) pip install --quiet --python $(BIN)/python --no-deps --editable .
	@touch $@

# Debian and Ubuntu ship Python without the part of venv that brings pip.
.tools/bin/uv:
	@$(CHECK_PYTHON)
	@echo "Installing the uv installer into .tools."
	@if $(PYTHON) -c 'import ensurepip' 2>/dev/null; then \
		$(PYTHON) -m venv .tools && .tools/bin/python $(PIP_INSTALL) $(UV_PIN); \
	elif $(PYTHON) -c 'import pip' 2>/dev/null; then \
		$(PYTHON) $(PIP_INSTALL) --target .tools $(UV_PIN); \
	else \
		echo "This Python cannot install anything. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; \
	fi

# Run after changing the dependencies in pyproject.toml.
lock: | $(UV)
	$(COMPILE) pyproject.toml --output-file requirements.lock
	$(COMPILE) pyproject.toml --group dev --constraints requirements.lock --output-file requirements-dev.lock

# Rewrites the stored database that tests migrate. Run it only as a release is made.
fixture: setup
	$(BIN)/python -m tests.support.stored_site

drill: setup
	$(BIN)/python -m benchmarks.drill
	$(BIN)/python -m benchmarks.drill --servers

# The names of some benchmarks go in ARGS, as in: make bench ARGS="sitting crowd"
bench: setup
	@$(BIN)/python -m benchmarks $(ARGS)
