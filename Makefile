# Each target sets up what it needs. Python 3.11 or later is the only requirement.

HOST ?= 127.0.0.1
PORT ?= 8000
PYTHON ?= python3

# Without a uv on the PATH, one goes into a virtual environment of its own: a system pip may refuse.
ifeq ($(shell uv --version 2>/dev/null),)
UV := .uv/bin/uv
NEEDS_UV := $(UV)
else
UV := uv
endif
RUN := $(UV) run --frozen
POSTGRES := $(if $(filter postgres%,$(EL_GRANDE_DATABASE_URL)),--extra postgres)

.PHONY: run test lint check-wheel bench soak

run: $(NEEDS_UV)
	$(RUN) --no-dev $(POSTGRES) el-grande serve --host $(HOST) --port $(PORT)

# -rs ends the run with the tests that were skipped, and how to get what they need.
test: $(NEEDS_UV)
	$(RUN) pytest -n 2 -rfEs $(ARGS)

lint: $(NEEDS_UV) node_modules/.package-lock.json
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) --group scripts npm run check

check-wheel: $(NEEDS_UV)
	$(RUN) python -m tests.installed

bench: $(NEEDS_UV)
	$(RUN) python -m benchmarks $(ARGS)

soak: $(NEEDS_UV)
	$(RUN) python -m tests.soak $(ARGS)

node_modules/.package-lock.json: package-lock.json | $(NEEDS_UV)
	$(RUN) --group scripts npm ci --ignore-scripts --no-audit --no-fund

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/python -m pip install --quiet uv
