# Installing and packaging, and the slow tests of that and of other compilers.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^.define GF_VERSION "\(.*\)"/\1/p' lib/include/gamefeel/gamefeel.h)

# The tools write their own man pages and completions. A cross build names native ones here.
NATIVE_BIN ?= $(BUILD)/bin

.PHONY: install uninstall deb dist test-install test-clang test-cross

install uninstall: export PREFIX := $(PREFIX)
install uninstall deb: export GAMEFEEL_BUILD := $(BUILD)
install uninstall deb: export GAMEFEEL_NATIVE_BIN := $(NATIVE_BIN)
install uninstall deb: export GAMEFEEL_PACKAGES := $(PACKAGES)
install uninstall deb: export GAMEFEEL_VERSION := $(VERSION)

install: all
	@scripts/install.sh install

uninstall:
	@scripts/install.sh uninstall

deb: all
	@scripts/deb.sh

dist:
	@scripts/dist.sh $(BUILD) gamefeel-$(VERSION)

test-install: all
	@BUILD=$(BUILD) tests/run.sh $(call only,$(wildcard tests/install/*.sh))

test-clang:
	@$(MAKE) --no-print-directory test CC=clang WERROR=-Werror BUILD=$(BUILD)/clang

test-cross: all
	@scripts/sysroot.sh $(BUILD)/aarch64/sysroot
	@PKG_CONFIG_SYSROOT_DIR=$(abspath $(BUILD))/aarch64/sysroot PKG_CONFIG_PATH= \
		PKG_CONFIG_LIBDIR=$(abspath $(BUILD))/aarch64/sysroot/usr/lib/aarch64-linux-gnu/pkgconfig \
		$(MAKE) --no-print-directory all BUILD=$(BUILD)/aarch64 WERROR=-Werror \
		CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
		LDFLAGS=-Wl,-rpath-link,$(abspath $(BUILD))/aarch64/sysroot/usr/lib/aarch64-linux-gnu
	@BUILD=$(BUILD) tests/run.sh tests/cross/aarch64.sh
