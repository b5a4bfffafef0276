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
CPP := $(shell find src csrc js python tests bench $(wildcard examples) -name '*.[ch]pp' -o -name '*.[ch]')
WEB_TOOLS := $(abspath build/web-tools)/bin
JS_TOOLS := $(abspath build/js-tools)
WITH_JS_TOOLS := PATH="$(JS_TOOLS)/bin:$$PATH"

.PHONY: build demo serve js site test lint format bench guard clean

build: $(VENV)/.built $(VENV)/.extra-formats

demo: build
	@"$(BIN)/nardy" analyse "24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8" 31 --trials 1296

serve: build $(VENV)/.extra-web
	@"$(BIN)/nardy" serve --open $(ARGS)

# The package for browsers and Node, as build/js/nardy-*.tgz. It needs no .venv.
js: build/js/wasm/build.ninja
	$(WITH_JS_TOOLS) ninja -C build/js/wasm -j $(JOBS) --quiet
	$(WITH_JS_TOOLS) node js/tools/pack.js build/js/wasm/js/nardy.wasm build/js/package
	rm -f build/js/nardy-*.tgz
	cd build/js && $(WITH_JS_TOOLS) npm pack --loglevel=warn --no-update-notifier ./package

# The page with that engine in it, as build/site/, for any static host.
site: js
	$(WITH_JS_TOOLS) node js/tools/site.js build/js/package build/site

test: build $(VENV)/.extra-test $(VENV)/.extra-web
	"$(BIN)/python" -m pytest --numprocesses $(JOBS) --dist loadfile $(ARGS)

# mypy reads the packages that the optional parts import.
lint: build $(addprefix $(VENV)/.extra-,lint train dask rl web) $(WEB_TOOLS)/actionlint
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"
	"$(WEB_TOOLS)/biome" check
	micromamba run --prefix $(abspath build/web-tools) tsc --project web
	micromamba run --prefix $(abspath build/web-tools) tsc --project js/src
	"$(WEB_TOOLS)/actionlint"
	@"$(BIN)/clang-format" --dry-run --Werror $(CPP)
	grep -o '"file": ".*\.c[px]*"' build/dev/compile_commands.json | cut -d' ' -f2- | sort -u \
	  | xargs -n 1 -P $(JOBS) "$(BIN)/clang-tidy" --quiet -p build/dev

format: $(VENV)/.extra-lint $(WEB_TOOLS)/actionlint
	"$(BIN)/ruff" check --fix-only
	"$(BIN)/ruff" format
	"$(WEB_TOOLS)/biome" check --write
	@"$(BIN)/clang-format" -i $(CPP)

# GNUBG names the peer's binary, if it is not the installed one: see bench/build_gnubg.sh.
bench: build $(addprefix $(VENV)/.extra-,test peers dask rl web bench)
	NARDY_GNUBG="$(abspath $(GNUBG))" "$(BIN)/python" -m pytest bench --benchmark-quiet $(ARGS)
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

# The linters of the JavaScript and the workflows, the type checker, and the Node that runs it.
$(WEB_TOOLS)/actionlint:
	micromamba create --quiet --yes --prefix $(abspath build/web-tools) --channel conda-forge \
	  actionlint biome=2.4.10 typescript=5

# Emscripten, the oldest Node that the package is for, the site's tools, and tsc for the tests.
$(JS_TOOLS)/bin/emcc:
	micromamba create --quiet --yes --prefix $(JS_TOOLS) --channel conda-forge \
	  emscripten=4.0.9 nodejs=20 cmake ninja esbuild resvg typescript=5

build/js/wasm/build.ninja: | $(JS_TOOLS)/bin/emcc
	$(WITH_JS_TOOLS) emcmake cmake -S . -B build/js/wasm -G Ninja --log-level=WARNING
