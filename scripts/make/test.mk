# Tests and benchmarks. Each test_*.c below tests/unit is a program; the other C files beside it,
# and in the folders above it, are its helpers.

UNIT_TESTS := $(patsubst tests/%.c,$(BUILD)/%,$(call only,$(sort $(shell find tests/unit -name 'test_*.c'))))
TABLE_TESTS := $(call only,$(TOOL_NAMES:%=$(BUILD)/tables/%))
CLI_TESTS := $(call only,$(sort $(wildcard tests/cli/*/*.sh)))
OUTSIDE_TESTS := $(call only,$(sort $(wildcard tests/outside/*.sh)))
BENCHMARKS := $(call only,$(sort $(wildcard tests/bench/*/run.sh)))
BENCH_PROGRAMS := $(patsubst tests/%.c,$(BUILD)/%,$(call only,$(wildcard tests/bench/*/bench_*.c)))
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

helpers_of = $(filter-out $(1)/test_%.c $(1)/bench_%.c,$(wildcard $(1)/*.c))
helpers_up_from = $(if $(filter tests,$(1)),,$(call helpers_of,$(1)) \
	$(call helpers_up_from,$(patsubst %/,%,$(dir $(1)))))

.PHONY: test sanitize test-outside test-release test-engines bench

$(BUILD)/obj/tests/%.o $(BUILD)/lint/tests/%.linted: WARNINGS := -Wall -Itests

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o \
		$$(call objects,$$(call helpers_up_from,tests/unit/$$(*D))) $(LIBRARY)
	$(call link,$(shell $(PKG_CONFIG) --libs check))

# A tool's own objects, with a gf_main that audits its tables instead of running it.
$(BUILD)/tables/%: $$(call objects,$$(call sources_in,cmd/$$*)) \
		$(call objects,tests/tables/audit.c tests/unit/harness.c) $(LIBRARY)
	$(call link,$(shell $(PKG_CONFIG) --libs check))

$(BUILD)/fixtures/toy: $(call objects,tests/cli/suite/toy.c) $(LIBRARY)
	$(link)

$(BUILD)/bench/%: $(BUILD)/obj/tests/bench/%.o \
		$$(call objects,$$(call helpers_of,tests/bench/$$(*D))) $(LIBRARY)
	$(link)

test: $(if $(findstring /parameters,$(CLI_TESTS)),$(TOOL_NAMES:%=$(BUILD)/tables/%))
test: $(TOOLS) $(UNIT_TESTS) $(TABLE_TESTS) $(if $(findstring /suite/,$(CLI_TESTS)),$(BUILD)/fixtures/toy)
	@BUILD=$(BUILD) tests/run.sh $(CLI_TESTS) $(UNIT_TESTS) $(TABLE_TESTS)

# Older ASan runtimes crash at random under newer kernels unless the program's address is fixed.
sanitize:
	@GAMEFEEL_SANITIZED=1 CK_TIMEOUT_MULTIPLIER=10 $(MAKE) --no-print-directory test \
		BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g1 $(SANITIZERS)' LDFLAGS=-no-pie

test-outside: $(TOOLS)
	@BUILD=$(BUILD) SHARED=$(abspath $(SHARED)) tests/run.sh $(OUTSIDE_TESTS)

test-engines: $(TOOLS)
	@GODOT=$$(scripts/godot.sh $(BUILD)/godot) || echo 'Skipping what needs Godot 4: there is none to be had.'; \
		GODOT=$$GODOT BUILD=$(BUILD) tests/run.sh $(call only,$(sort $(wildcard tests/engines/*.sh)))

test-release: all
	@BUILD=$(BUILD) tests/release/run.sh

bench: $(TOOLS) $(BENCH_PROGRAMS)
	@BUILD=$(BUILD) scripts/bench.sh $(BENCHMARKS)
