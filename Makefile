# Every target sets up what it needs in .venv. Only Python 3.11 or later is assumed.
PYTHON ?= python3
VENV ?= .venv
TEXT ?= 子どもとこうえんに行く

BIN := $(abspath $(VENV))/bin
INSTALL := "$(BIN)/python" -m pip install --no-compile --disable-pip-version-check --constraint constraints.txt
export PATH := $(BIN):$(PATH)
unexport TEXT

.PHONY: demo serve setup test lint repro pins

# Install the analyser alone, and analyse TEXT.
demo: export YOMIWAKE_DEMO := $(value TEXT)
demo: $(VENV)/.analyser
	@printf '%s\n' "$$YOMIWAKE_DEMO" | "$(BIN)/yomiwake" analyze

serve: $(VENV)/.serve
	"$(BIN)/yomiwake" serve

# Install everything. On Linux, TORCH_INDEX chooses a PyTorch build: see docs/install.md.
setup: $(VENV)/.dev

# A file's tests stay in one process, since they share the models that they train.
test: $(VENV)/.dev
	OMP_NUM_THREADS=1 "$(BIN)/python" -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(VENV)/.dev
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/lint-imports" --no-cache
	"$(BIN)/mypy"
	"$(BIN)/mypy" pipelines/senses/stages
	"$(BIN)/mypy" pipelines/adapt/stages
	"$(BIN)/mypy" pipelines/ablation/stages

repro: $(VENV)/.dev
	"$(BIN)/dvc" repro $(ARGS)

# Resolve constraints.txt again. Pins that still fit stay, unless ARGS=--upgrade.
pins: $(VENV)/.dev
	"$(BIN)/uv" pip compile --quiet pyproject.toml --all-extras --python-version 3.11 --python-platform linux \
		--no-annotate --custom-compile-command "make pins" --output-file constraints.txt $(ARGS)

$(VENV)/bin/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("yomiwake needs Python 3.11 or later: set PYTHON")'
	$(PYTHON) -m venv "$(VENV)"

$(VENV)/.analyser: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(INSTALL) --quiet --editable .
	@touch $@

$(VENV)/.serve: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(INSTALL) --quiet --editable '.[serve]'
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(INSTALL) $(if $(TORCH_INDEX),--index-url "$(TORCH_INDEX)" --no-deps) "$$(grep '^torch==' constraints.txt)"
	$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.analyser $(VENV)/.serve
