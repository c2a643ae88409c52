# Each target installs what it needs. None uninstalls anything.

UV := $(or $(shell command -v uv),.tools/bin/uv)
INSTALL := $(UV) pip install --quiet --python .venv --constraints constraints.txt
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

# The tests read Telegram's schema from this folder if there is one, and else download it.
export TIJI_SPEC_MIRROR ?= $(realpath ../shared/specs)

.PHONY: run test setup redis constraints

run: .venv/serving $(if $(REDIS_URL),,redis)
	@.venv/bin/tiji run

test: setup
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports
	.venv/bin/pytest

setup: .venv/everything redis

redis:
	@command -v redis-server >/dev/null || command -v valkey-server >/dev/null || \
	if command -v apt-get >/dev/null; then \
		$(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq redis-server; \
	elif command -v brew >/dev/null; then brew install redis; \
	else echo "Install redis-server or valkey-server, or set REDIS_URL." >&2; exit 1; fi

constraints: | $(UV)
	$(UV) pip compile --quiet --upgrade --universal --all-extras --group dev --no-header \
		--no-annotate pyproject.toml --output-file constraints.txt

.venv/serving: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(INSTALL) --editable .
	@touch $@

.venv/everything: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(INSTALL) --editable '.[train]' --group dev
	@touch $@ .venv/serving

.venv/pyvenv.cfg: | $(UV)
	$(UV) venv --quiet .venv

.tools/bin/uv:
	python3 -m venv .tools || { $(SUDO) apt-get update -qq && \
		$(SUDO) apt-get install -y -qq python3-venv && python3 -m venv .tools; }
	.tools/bin/pip install --quiet uv
