# Fuzzing. Each tests/fuzz/fuzz_<parser>.c is built twice: by `make fuzz` with libFuzzer, and by
# `make test` with a plain main that replays tests/fuzz/seeds/<parser>/.

FUZZ_SECONDS ?= 120
FUZZ_CC ?= clang
FUZZ_SOURCES := $(sort $(wildcard tests/fuzz/fuzz_*.c))
FUZZ_HELPERS := $(filter-out $(FUZZ_SOURCES) tests/fuzz/replay.c,$(wildcard tests/fuzz/*.c))
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(call only,$(FUZZ_SOURCES)))

.PHONY: fuzz

$(BUILD)/replay/%: $(call objects,tests/fuzz/fuzz_%.c tests/fuzz/replay.c $(FUZZ_HELPERS)) $(LIBRARY)
	$(link)

$(BUILD)/fuzzer/%: $(call objects,tests/fuzz/fuzz_%.c $(FUZZ_HELPERS)) $(LIBRARY)
	$(call link,-fsanitize=fuzzer)

test: $(if $(call only,tests/cli/hardening/replay.sh),$(FUZZ_SOURCES:tests/fuzz/fuzz_%.c=$(BUILD)/replay/%))

fuzz:
	@$(MAKE) --no-print-directory $(FUZZ_NAMES:%=$(BUILD)/fuzz/fuzzer/%) BUILD=$(BUILD)/fuzz \
		CC=$(FUZZ_CC) CFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link $(SANITIZERS)' LDFLAGS=-no-pie
	@scripts/fuzz.sh $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZ_NAMES)
