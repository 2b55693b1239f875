# A thin front on CMake. Every target first installs the packages that it lacks.
.PHONY: all run test quick-test test-tools lint format bench thread-test wine-test fuzz clean
.PHONY: package install uninstall release tag docs check-agents check-servers check-installers conformance measure-threats
.PHONY: editor-test extension-tools
.NOTPARALLEL:

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
# A shell such as zsh leaves the tilde in PREFIX=~/.local.
prefix = $(patsubst ~/%,$(HOME)/%,$(PREFIX))
# What `install` takes its files from.
BUILT = build

define build
	@cmake --preset $(1) >/dev/null
	@cmake --build --preset $(1)
endef

all:
	@scripts/deps.sh build
	$(call build,release)

# Scans the example loadout. ARGS="list --tokens" runs anything else there.
run: all
	@scripts/run-example.sh $(ARGS)

# An earlier `sudo make install` leaves a manifest that only root could overwrite.
install: all
	@rm -f "$(BUILT)/install_manifest.txt"
	@DESTDIR="$(DESTDIR)" cmake --install "$(BUILT)" --strip --prefix "$(prefix)"

uninstall:
	@packaging/uninstall.sh "$(DESTDIR)$(prefix)"

# Writes build/dist, for every platform or for those in PLATFORMS=. See docs/packaging.md.
release: extension-tools
	@scripts/deps.sh build release
	@scripts/release-inputs.sh
	@scripts/release-build.sh
	@rm -rf build/dist
	@scripts/release-extension.sh build/dist
	@scripts/release-pack.sh build/dist
	@cut -c 67- build/dist/SHA256SUMS | sed 's|^|build/dist/|'

# Pins the release's programs, commits and tags. It pushes nothing.
tag:
	@scripts/release-tag.sh make

# Rewrites the table in docs/checks.md.
docs: all
	@scripts/deps.sh docs
	@scripts/checks-table.sh write build/loadout

# Everything that CI runs: the linters, then the tests, plain and under ASan and UBSan.
test: lint quick-test
	$(call build,sanitize)
	@ctest --preset sanitize -j $(JOBS)

quick-test: test-tools
	$(call build,test)
	@ctest --preset test -j $(JOBS)

# The schema validators and MCP servers that the tests run come from npm, at pinned versions.
test-tools:
	@scripts/deps.sh build test
	@cd tests/node && { test node_modules/.package-lock.json -nt package-lock.json || npm ci --loglevel error; }

# The VS Code extension's types, and the program that packs it.
extension-tools:
	@scripts/deps.sh extension
	@cd packaging/vscode && { test node_modules/.package-lock.json -nt package-lock.json || npm ci --loglevel error; }

lint: test-tools extension-tools
	@scripts/deps.sh lint
	@cmake --preset test >/dev/null
	@scripts/lint.sh

format:
	@scripts/deps.sh lint
	@find src data tools tests -name node_modules -prune -o \( -name '*.[ch]' -o -name '*.cpp' \) -print | xargs clang-format -i

# DIR= is a project folder to time; by default one is generated. PARTS= chooses among the benchmarks,
# and PROGRAM= times another program than build/loadout.
bench: all
	@scripts/deps.sh bench
	@cmake --build --preset release --target count_tokens
	@scripts/bench.sh $(if $(DIR),"$(DIR)")

# The tests under ThreadSanitizer.
thread-test: test-tools
	$(call build,threads)
	@ctest --preset threads -j $(JOBS)

# TARGETS= chooses among them, and SECONDS_EACH= replaces ten minutes.
fuzz:
	@scripts/deps.sh build fuzz
	$(call build,fuzz)
	@scripts/fuzz.sh $(TARGETS)

# Compares loadout with the real agents on random trees. AGENTS= chooses among them, TREES= and SEED=
# choose the trees, and VERSIONS=newest replaces the pinned versions.
check-agents:
	@scripts/deps.sh build agents
	@cmake --preset test >/dev/null
	@cmake --build --preset test --target loadout test_scenarios
	@tests/agents/check.sh $(AGENTS)

# Has the real `skills` package and loadout take turns on one project.
check-installers:
	@scripts/deps.sh build agents
	@cmake --preset test >/dev/null
	@cmake --build --preset test --target loadout
	@tests/agents/installers.sh build/test/loadout

# Lists ten popular servers from npm, with loadout and with the official SDK's client.
check-servers:
	@scripts/deps.sh build agents
	@cmake --preset test >/dev/null
	@cmake --build --preset test --target loadout
	@tests/servers/check.sh

# The client authorization scenarios of the official MCP conformance suite. SCENARIOS= chooses among them.
conformance:
	@scripts/deps.sh build agents conformance
	@cmake --preset test >/dev/null
	@cmake --build --preset test --target loadout
	@tests/conformance/check.sh $(SCENARIOS)

# Drives the language server from a real Neovim, 0.11 or later. NVIM= names it.
editor-test: all
	$(if $(NVIM),,@scripts/deps.sh editors)
	@tests/editors/neovim.sh build/loadout

# The unit tests and end-to-end cases against loadout.exe, under Wine. TESTS= names some cases' files.
wine-test: test-tools
	@scripts/deps.sh release wine
	@PLATFORMS=windows-x86_64 scripts/release-inputs.sh ../tests/windows/sources
	@PLATFORMS=windows-x86_64 scripts/release-build.sh windows_tests
	@JOBS=$(JOBS) tests/windows/run.sh build/cross/windows-x86_64 build/cross/linux-x86_64/loadout $(TESTS)

# Counts the security checks' misses and false alarms on samples that the rules were not tuned to.
measure-threats: all
	@scripts/deps.sh test
	@node tests/threats/measure.js build/loadout

# The name that 0.1.0 had for it.
package: release

clean:
	rm -rf build
