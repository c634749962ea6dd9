# `make run` installs and starts Ogive; `make test` installs and tests it. ARGS go to the server or to pytest.

UV := $(shell command -v uv || echo .tools/bin/uv)
PYTHON_VERSION := $(shell cat .python-version)
INSTALL = $(UV) pip install --python .venv --constraints constraints.txt --editable

.PHONY: run test test-quick check install install-dev constraints venv

run: install
	.venv/bin/ogive serve $(ARGS)

test: install-dev
	.venv/bin/pytest $(ARGS)

test-quick: install-dev
	.venv/bin/pytest -m "not slow and not browser and not services" $(ARGS)

check: install-dev
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports
	cd frontend && npm run check && npm run types -- --check

# uv does nothing, quickly, when all is up to date.
install: venv
	$(INSTALL) .

install-dev: venv
	$(INSTALL) '.[dev]'

constraints: | $(UV)
	$(UV) pip compile --quiet --universal --python-version $(PYTHON_VERSION) --extra dev \
		--no-header --no-annotate --output-file constraints.txt $(ARGS) pyproject.toml

# Replaces a .venv that is broken or has another Python. uv downloads Python where it is not installed.
venv: | $(UV)
	@.venv/bin/python --version 2>/dev/null | grep -q '^Python $(PYTHON_VERSION)\.' \
		|| $(UV) venv --quiet --clear --python $(PYTHON_VERSION) .venv

.tools/bin/uv:
	python3 -m pip install --quiet --disable-pip-version-check --target .tools uv
