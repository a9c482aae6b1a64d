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

test-clang: all
	@$(MAKE) --no-print-directory all CC=clang WERROR=-Werror BUILD=$(BUILD)/clang
	@BUILD=$(BUILD) OTHER_BIN=$(abspath $(BUILD))/clang/bin tests/run.sh tests/cross/agree.sh

SYSROOT := $(abspath $(BUILD))/aarch64/sysroot
ARM_LIBRARIES := $(SYSROOT)/usr/lib/aarch64-linux-gnu

test-cross: all
	@scripts/sysroot.sh $(SYSROOT)
	@PKG_CONFIG_SYSROOT_DIR=$(SYSROOT) PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=$(ARM_LIBRARIES)/pkgconfig \
		$(MAKE) --no-print-directory all BUILD=$(BUILD)/aarch64 WERROR=-Werror \
		CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar LDFLAGS=-Wl,-rpath-link,$(ARM_LIBRARIES)
	@BUILD=$(BUILD) OTHER_BIN=$(abspath $(BUILD))/aarch64/bin \
		EMULATOR='qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=$(ARM_LIBRARIES)' \
		tests/run.sh tests/cross/agree.sh
