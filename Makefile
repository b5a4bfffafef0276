# Every target makes .venv if need be, and rebuilds nardy in it when a source has changed.

PYTHON ?= python3
VENV ?= .venv
BASE ?= HEAD
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(PATH)

INSTALL := "$(BIN)/python" -m pip install --disable-pip-version-check
EDITABLE := --no-build-isolation --config-settings build-dir=build/dev --editable
SOURCES := CMakeLists.txt $(shell find src csrc python -type f ! -name '*.pyc')
CPP := $(shell find src csrc python tests bench $(wildcard examples) -name '*.[ch]pp' -o -name '*.[ch]')
WEB_TOOLS := $(abspath build/web-tools)/bin

.PHONY: build demo serve test lint format bench guard clean

build: $(VENV)/.built $(VENV)/.extra-formats

demo: build
	@"$(BIN)/nardy" analyse "24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8" 31 --trials 1296

serve: build $(VENV)/.extra-web
	@"$(BIN)/nardy" serve --open $(ARGS)

test: build $(VENV)/.extra-test $(VENV)/.extra-web
	"$(BIN)/python" -m pytest --numprocesses $(JOBS) --dist loadfile $(ARGS)

# mypy reads the packages that the optional parts import.
lint: build $(addprefix $(VENV)/.extra-,lint train dask rl web) $(WEB_TOOLS)/biome
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"
	"$(WEB_TOOLS)/biome" check
	micromamba run --prefix $(abspath build/web-tools) tsc --project web
	@"$(BIN)/clang-format" --dry-run --Werror $(CPP)
	grep -o '"file": ".*\.c[px]*"' build/dev/compile_commands.json | cut -d' ' -f2- | sort -u \
	  | xargs -n 1 -P $(JOBS) "$(BIN)/clang-tidy" --quiet -p build/dev

format: $(VENV)/.extra-lint $(WEB_TOOLS)/biome
	"$(BIN)/ruff" check --fix-only
	"$(BIN)/ruff" format
	"$(WEB_TOOLS)/biome" check --write
	@"$(BIN)/clang-format" -i $(CPP)

bench: build $(addprefix $(VENV)/.extra-,test peers dask rl web bench)
	"$(BIN)/python" -m pytest bench --benchmark-quiet $(ARGS)
	$(if $(ARGS),,PYTHONPATH=tests/support "$(BIN)/python" tools/pictures.py)

guard: build
	"$(BIN)/python" bench/guard.py $(BASE) $(ARGS)

clean:
	rm -rf build dist $(VENV)/.built

# The build tools stay in the environment, so that a rebuild compiles only what changed.
$(VENV)/.tools: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("nardy needs Python 3.11 or later: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	test -x "$(BIN)/pip" || $(PYTHON) -m venv $(VENV)
	$(INSTALL) --quiet 'pip>=23.1' 'scikit-build-core>=0.11' 'pybind11>=3.0' cmake ninja
	@touch $@

# Only a verbose pip shows the compiler's progress.
$(VENV)/.built: $(VENV)/.tools $(SOURCES)
	$(INSTALL) --verbose --no-deps $(EDITABLE) . >&2
	@touch $@

$(VENV)/.extra-%: $(VENV)/.tools | $(VENV)/.built
	$(INSTALL) --quiet $(EDITABLE) '.[$*]'
	@touch $@

# The page's linter and type checker, and the Node that runs the latter.
$(WEB_TOOLS)/biome:
	micromamba create --quiet --yes --prefix $(abspath build/web-tools) --channel conda-forge \
	  biome=2.4.10 typescript=5
