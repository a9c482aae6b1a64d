# make            the library and the tools, in build/ (installs nothing)
# make test       unit and command-line tests; ONLY=pd runs those whose path contains "pd"
# make sanitize   the same tests under ASan and UBSan
# make lint       formatting, static analysis, and warnings as errors; ONLY narrows it too
# make format     reformat the C source
# make bench      speed against peers
# make fuzz       libFuzzer on every parser, for FUZZ_SECONDS each
# make install, make uninstall      below $(DESTDIR)$(PREFIX)
# make deb, make dist               a Debian package, and a source tarball, in build/
# make test-outside    the tests that read third-party reference files in $(SHARED)
# make test-engines    the exported code, in Godot 4, Chromium, Mono and g++
# make test-release    the present tools and library against each released commit
# make test-install    the tests of a fresh clone, the package and the tarball
# make test-clang, make test-cross  builds without warnings, by clang and for aarch64

BUILD ?= build
SHARED ?= ../shared
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2

PACKAGES := gsl libcjson zlib expat
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wcast-qual -Wvla -Wundef -Wno-missing-field-initializers
# Without contraction every SIMD width rounds alike, which keeps output identical across them.
LANGUAGE := -std=c11 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -pthread
# So that the archive can go into a shared library, such as an editor's plug-in.
LANGUAGE += -fPIC -fno-semantic-interposition -fvisibility=hidden
INCLUDES := -Ilib/include -Ilib \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) 2>/dev/null))
LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES) 2>/dev/null) -lunistring -lm -pthread
FLAGS = $(LANGUAGE) $(INCLUDES) $(WARNINGS) $(WERROR) $(SIMD) $(CPPFLAGS)

ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null)),)
AVX2 := -mavx2 -mbmi -mbmi2 -mpopcnt
%_avx2.o %_avx2.c.linted: SIMD := $(AVX2)
%_avx512.o %_avx512.c.linted: SIMD := $(AVX2) -mavx512f -mavx512dq -mavx512bw -mavx512vl
endif

sources_in = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
only = $(if $(ONLY),$(foreach path,$(1),$(if $(findstring $(ONLY),$(path)),$(path))),$(1))
ifeq ($(V)$(findstring s,$(firstword -$(MAKEFLAGS))),)
show = @printf '  %-6s %s\n' $(1) $(2);
endif

LIBRARY := $(BUILD)/libgamefeel.a
MESH_SOURCES := $(call sources_in,lib/corridor/mesh)
LIBRARY_SOURCES := $(filter-out $(MESH_SOURCES),$(call sources_in,lib))
EMBEDDED := $(sort $(wildcard data/*/presets/* data/*/builtin/*))
TOOL_NAMES := $(patsubst cmd/%/main.c,%,$(wildcard cmd/*/main.c))
TOOLS := $(TOOL_NAMES:%=$(BUILD)/bin/%)
C_FILES := $(sort $(shell find lib cmd tests -name '*.[ch]'))

.PHONY: all clean packages print-libraries
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: $(TOOLS) $(LIBRARY)

packages:
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' scripts/setup.sh --check build

print-libraries:
	@echo $(LIBS)

$(BUILD)/obj/%.o: %.c | packages
	@mkdir -p $(@D)
	$(call show,CC,$<) $(CC) $(FLAGS) $(CFLAGS) -fdebug-prefix-map="$$PWD"=. -MMD -MP -c $< -o $@

# The folders are prerequisites so that removing a file rebuilds the table too.
$(BUILD)/embedded_files.c: scripts/embed.sh $(EMBEDDED) $(sort $(dir $(EMBEDDED)))
	@mkdir -p $(@D)
	$(call show,EMBED,$@) scripts/embed.sh $(EMBEDDED) > $@

$(LIBRARY): $(call objects,$(LIBRARY_SOURCES) $(BUILD)/embedded_files.c)
	@rm -f $@
	$(call show,AR,$@) $(AR) qcs $@ $^

define link
@mkdir -p $(@D)
$(call show,LINK,$@) $(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) \
	$(1) $(MESH_LIBS) $(LIBS) -o $@
endef

$(BUILD)/bin/%: $$(call objects,$$(call sources_in,cmd/$$*)) $(LIBRARY)
	$(link)

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard scripts/make/*.mk))
-include $(shell find $(BUILD)/obj $(BUILD)/lint -name '*.d' 2>/dev/null)
