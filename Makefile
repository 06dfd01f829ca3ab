PYTHON ?= python3
READY := .venv/installed

.PHONY: paper test lint environment

paper: $(READY)
	.venv/bin/evosdt replicate

test: $(READY)
	.venv/bin/python -m pytest -n auto

lint: $(READY)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/snakefmt --check Snakefile workflow

environment: $(READY)

$(READY): requirements.lock pyproject.toml
	@"$(PYTHON)" -c 'import sys; sys.exit(None if (3, 11) <= sys.version_info[:2] <= (3, 13) else \
		"evosdt needs Python 3.11 to 3.13, not %d.%d. Pick another with: make PYTHON=python3.13" % sys.version_info[:2])'
	"$(PYTHON)" -m venv .venv
	.venv/bin/python -m pip install --quiet --no-deps --requirement requirements.lock
	.venv/bin/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@
