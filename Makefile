# A thin front on CMake. Every target first installs the packages that it lacks.
.PHONY: all run test quick-test lint format bench clean
.NOTPARALLEL:

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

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

# Everything that CI runs: the linters, then the tests, plain and under ASan and UBSan.
test: lint quick-test
	$(call build,sanitize)
	@ctest --preset sanitize -j $(JOBS)

quick-test:
	@scripts/deps.sh build test
	$(call build,test)
	@ctest --preset test -j $(JOBS)

lint:
	@scripts/deps.sh build test lint
	@cmake --preset test >/dev/null
	@scripts/lint.sh

format:
	@scripts/deps.sh lint
	@find src data tools tests -name '*.[ch]' -o -name '*.cpp' | xargs clang-format -i

# DIR= is a project folder to time; by default one is generated.
bench: all
	@scripts/deps.sh bench
	@scripts/bench.sh $(if $(DIR),"$(DIR)")

clean:
	rm -rf build
