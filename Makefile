PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=logical --maxprocesses=4 --dist=loadgroup
PACKAGES := cardc terms dsl compiler runtime apps rules

.PHONY: demo test lint corpus release ledger recorded install

demo: install
	$(BIN)/cardc demo

test: install
	$(PYTEST) --ignore=tests/corpus --ignore=tests/release

lint: install
	$(BIN)/ruff check .
	$(BIN)/mypy --strict
	cd .venv && bin/lint-imports ../pyproject.toml # here it would see only the folder cardc/

# Checks on real cards, which are kept outside the project, in ../shared.
corpus: install
	$(PYTEST) tests/corpus

# What earlier releases promised, and the wheel on the oldest Python and libraries. It needs Git's history.
release: install
	$(PYTEST) tests/release

# See docs/safety-net.md. Options go in ARGS.
ledger: install
	@PYTHONPATH=tests $(BIN)/python -P -m corpus.ledger $(ARGS)

recorded: install
	@PYTHONPATH=tests $(BIN)/python -P -m corpus.recorded $(ARGS)

install: .venv/installed

# The editable install is a tree of links, so it is made again when a folder gains or loses a file.
.venv/installed: pyproject.toml $(shell find $(PACKAGES) -type d ! -name __pycache__)
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@
