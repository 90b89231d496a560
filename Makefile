# make run [PACK=folder] [HOST=127.0.0.1] [PORT=8000]    make test    make test-fast    make lint    make bench    make lock
ifeq ($(OS),Windows_NT)
$(error On Windows, run "py scripts\install.py" and then ".venv\Scripts\citedesk serve")
endif

PYTHON ?= python3
HOST = 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
# Where Python is set to keep no bytecode, each process that a test starts would compile the source anew.
COMPILE := $(BIN)/python -m compileall -q citedesk *.py
export DENO_NO_UPDATE_CHECK := 1

.PHONY: run test test-fast lint bench lock

run: .venv/.ready
	$(BIN)/citedesk serve --create --host $(HOST) --port $(PORT) $(if $(PACK),--pack "$(PACK)")

# The files go out in their order. By their number of tests, the dearest would come last and leave one core idle.
test: .venv/.dev-ready .venv/.models
	$(COMPILE)
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

test-fast: .venv/.dev-ready
	$(COMPILE)
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder -m "not slow"

lint: .venv/.dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python scripts/branches.py
	$(BIN)/python scripts/dead_code.py
	$(BIN)/lint-imports
	$(BIN)/mypy .
	$(BIN)/deno lint
	$(BIN)/deno check --quiet citedesk/web/static

bench: .venv/.dev-ready .venv/.models .venv/peer/.ready
	$(BIN)/python -m eval.bench.run --peer .venv/peer/bin/python $(if $(SET),--set "$(SET)") $(if $(ONLY),--only $(ONLY))

lock: .venv/.ready
	$(BIN)/python scripts/lock.py

.venv/.ready: requirements.txt pyproject.toml
	$(PYTHON) scripts/install.py
	touch $@

.venv/.dev-ready: .venv/.ready requirements-dev.txt
	$(PYTHON) scripts/install.py --dev
	touch $@

# The peer sees the desk's packages, so that both run on the same PyTorch, and the desk sees none of the peer's.
.venv/peer/.ready: eval/bench/peer-requirements.txt | .venv/.ready
	$(BIN)/python -m venv .venv/peer
	$(BIN)/python -c 'import site; print(site.getsitepackages()[0])' > "$$(echo .venv/peer/lib/*/site-packages)/desk.pth"
	.venv/peer/bin/python -m pip install -r eval/bench/peer-requirements.txt
	touch $@

# Fetched here, with progress shown, and not in the middle of a test.
.venv/.models: citedesk/models/releases.toml | .venv/.ready
	$(BIN)/citedesk models fetch
	touch $@
