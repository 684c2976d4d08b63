PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: serve test test-site test-train setup lint lint-python lint-browser format bench lock

serve: setup
	$(BIN)/pocketnash serve --port $(PORT)

test:
	$(MAKE) --jobs 2 lint-python test-site
	POCKETNASH_SITE="$(CURDIR)/.cache/site" $(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder --durations 10

# After the browser's checks, since both write its generated files.
test-site: lint-browser
	$(BIN)/pocketnash build .cache/site

# Apart from the other tests, since torch can take gigabytes.
test-train: .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[train]'
	$(BIN)/pytest -m train tests/postflop/engine

setup: .venv/installed site_src/node_modules/.package-lock.json

lint: lint-python lint-browser

lint-python: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-browser: setup
	$(BIN)/python -m pocketnash.typescript
	cd site_src && npm run --silent check

format: setup
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	cd site_src && npm run --silent format

bench: setup
	$(BIN)/python -m benchmarks

lock:
	uv pip compile pyproject.toml --extra jobs --extra dev --universal --python-version 3.11 --generate-hashes \
		--no-annotate --custom-compile-command "make lock" -o requirements.lock

.venv/installed: requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: make PYTHON=...")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --no-deps --require-hashes -r requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	-$(BIN)/python -m compileall -qq -j 0 -x '/(tests?|mypy|playwright|pip)/' .venv/lib
	touch $@

site_src/node_modules/.package-lock.json: site_src/package-lock.json
	cd site_src && npm ci --ignore-scripts --no-audit --no-fund
