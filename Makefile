PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# The tests start Tablée many times, so its bytecode is kept even where Python is told not to.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --dist worksteal
BIOME := node_modules/.bin/biome
NPM_PACKAGES := axe-core@4.14.1 @biomejs/biome@2.6.11
LINTS := lint-ruff lint-format lint-templates lint-scripts lint-types lint-layers lint-migrations lint-messages

.PHONY: run test test-slow lint $(LINTS) messages bench screenshots constraints

# make run ARGS=--lan
run: .venv/.run
	@$(BIN)/tablee serve $(ARGS)

test: .venv/.dev node_modules/.dev
	$(PYTEST) -n 2 $(ARGS)

# A third worker keeps two cores busy while the others wait for a browser or a server.
test-slow: .venv/.dev node_modules/.dev
	$(PYTEST) -m slow -n 3 $(ARGS)

lint: $(LINTS)

lint-ruff: .venv/.dev
	$(BIN)/ruff check

lint-format: .venv/.dev
	$(BIN)/ruff format --check

lint-templates: .venv/.dev
	$(BIN)/djlint templates --lint --check

lint-scripts: node_modules/.dev
	$(BIOME) ci --error-on-warnings

lint-types: .venv/.dev
	$(BIN)/mypy

lint-layers: .venv/.dev
	$(BIN)/lint-imports

lint-migrations: .venv/.dev
	$(BIN)/python manage.py makemigrations --check --dry-run

lint-messages: .venv/.dev
	$(BIN)/python -m tools.messages --check

messages: .venv/.dev
	$(BIN)/python -m tools.messages

bench: .venv/.dev
	@$(BIN)/python -m tests.bench $(ARGS)

screenshots: .venv/.dev
	$(BIN)/python -m tests.browser.screenshots $(ARGS)

constraints: .venv/.dev
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Tablée needs Python 3.11 or later: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Tablée into .venv…"
	@$(INSTALL) --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Tablée and its development tools into .venv…" >&2
	@$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.run

# In one command, since npm removes what an earlier one installed without saving.
# Without npm the accessibility tests skip, and say why, and `lint-scripts` fails.
node_modules/.dev: Makefile
	-npm install --silent --no-save --no-package-lock --ignore-scripts --prefix . $(NPM_PACKAGES) && touch $@
