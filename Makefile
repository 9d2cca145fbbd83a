PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint screenshots

demo: .venv/app
	$(BIN)/tftriage demo

test: .venv/dev
	$(BIN)/pytest -n auto

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Needs terraform, the null provider and the DejaVu Sans Mono font.
screenshots: .venv/dev
	$(BIN)/python screenshots/take.py

.venv/app: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: .venv/app
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
