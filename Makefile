# Each target installs what it needs. None uninstalls anything.

UV := $(or $(shell command -v uv),.tools/bin/uv)
INSTALL := $(UV) pip install --quiet --python .venv --constraints constraints.txt
FONTS := fonts-lxgw-wenkai fonts-nanum
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

# The tests read Telegram's schema from this folder if there is one, and else download it.
export TIJI_SPEC_MIRROR ?= $(realpath ../shared/specs)

# With this set, every process that the tests start would compile torch again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test setup redis fonts card constraints

run: .venv/serving $(if $(REDIS_URL),,redis)
	@.venv/bin/tiji run

test: setup
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports
	.venv/bin/pytest

setup: .venv/everything redis fonts

redis:
	@command -v redis-server >/dev/null || command -v valkey-server >/dev/null || \
	if command -v apt-get >/dev/null; then \
		$(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq redis-server; \
	elif command -v brew >/dev/null; then brew install redis; \
	else echo "Install redis-server or valkey-server, or set REDIS_URL." >&2; exit 1; fi

# Without these, cards are drawn in the plain face that pip installs.
fonts:
	@! command -v apt-get >/dev/null || dpkg -s $(FONTS) >/dev/null 2>&1 || \
		{ $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq $(FONTS); }

# The README's picture, at half size.
CARD ?= /card 我为秋香 seed=6
card: .venv/serving fonts
	.venv/bin/tiji say '$(CARD)' --json | .venv/bin/python -c "import json, sys, PIL.Image; \
		PIL.Image.open(json.load(sys.stdin)['image']).reduce(2).quantize(128, method=0).save('docs/card.png')"

constraints: | $(UV)
	$(UV) pip compile --quiet --upgrade --universal --all-extras --group dev --group benchmarks \
		--no-header --no-annotate pyproject.toml --output-file constraints.txt

.venv/serving: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(INSTALL) --compile-bytecode --editable .
	@.venv/bin/python -m compileall -q bot broker generator
	@touch $@

.venv/everything: .venv/serving
	$(INSTALL) --editable '.[train]' --group dev
	@touch $@

.venv/pyvenv.cfg: | $(UV)
	$(UV) venv --quiet .venv

.tools/bin/uv:
	python3 -m venv .tools || { $(SUDO) apt-get update -qq && \
		$(SUDO) apt-get install -y -qq python3-venv && python3 -m venv .tools; }
	.tools/bin/pip install --quiet uv
