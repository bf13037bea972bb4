# Each target installs what it needs into its own virtual environment, and rebuilds the engine if
# a C file has changed. For a second Python: make test PYTHON=python3.13 VENV=.venv313

PYTHON ?= python3
VENV ?= .venv

BIN := $(abspath $(VENV))/bin
INSTALL := "$(BIN)/python" -m pip install --quiet
C_FILES = $(shell find csrc shortcut tests examples $(wildcard tools) -name '*.[ch]' -o -name '*.inc')

# Empty files that record what the environment holds.
HAS := $(VENV)/.has

.PHONY: help demo build test integration lint format check-c check-shortcut bench wasm dist clean
.DELETE_ON_ERROR:

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1:\2/p' Makefile | awk -F: '{ printf "%-15s %s\n", $$1, $$2 }'

demo: build ## Build the engine and show a best move
	"$(BIN)/fastttt" analyze X.O/.../...

build: $(HAS)-engine ## Build the engine and install the package, editable

test: build $(HAS)-group-test ## Run the tests; ARGS go to pytest
	"$(BIN)/python" -m pytest $(ARGS)

integration: $(HAS)-group-integration ## Install the libraries without which some tests skip

lint: $(HAS)-group-lint ## Check style, format and types
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	@"$(BIN)/clang-format" --dry-run --Werror $(C_FILES)

format: $(HAS)-group-lint ## Format the Python and C sources
	"$(BIN)/ruff" check --select I --fix .
	"$(BIN)/ruff" format .
	@"$(BIN)/clang-format" -i $(C_FILES)

check-c: $(HAS)-group-wasm ## Run the compilers' warnings and sanitizers; ARGS name the checks
	PYTHON="$(BIN)/python" tests/c/check.sh $(ARGS)

check-shortcut: build $(HAS)-group-test ## Test and fuzz the CPython shortcut under sanitizers
	$(INSTALL) "setuptools>=77"
	PYTHON="$(BIN)/python" shortcut/check.sh

bench: build $(HAS)-group-bench $(HAS)-group-peers ## Compare speed with other libraries
	"$(BIN)/python" -m pytest benchmarks $(ARGS)

wasm: $(HAS)-group-wasm ## Build wasm/fastttt.wasm
	"$(BIN)/python" wasm/build.py

dist: $(HAS)-group-release ## Build the sdist, and a wheel from it, into dist/
	rm -rf dist
	"$(BIN)/python" -m build --quiet
	"$(BIN)/abi3audit" --strict --summary dist/*.whl

clean: ## Remove the environment and all that was built
	rm -rf $(VENV) build dist src/*.egg-info src/fastttt/_native.*so wasm/fastttt.wasm

# Dependency groups need pip 25.1.
$(HAS)-pip:
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) "pip>=25.1"
	@touch $@

$(HAS)-group-%: pyproject.toml $(HAS)-pip
	$(INSTALL) --group $*
	@touch $@

# The folders are listed too, so that removing a file counts as a change.
$(HAS)-engine: $(shell find csrc shortcut) build_native.py setup.py pyproject.toml $(HAS)-pip
	$(INSTALL) --editable .
	@touch $@
