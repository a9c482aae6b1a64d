# Linters. A C file is analysed again only when it, or a header that it includes, has changed.

LINTED := $(patsubst %,$(BUILD)/lint/%.linted,$(call only,$(filter %.c,$(C_FILES))))
FORMATTED := $(call only,$(C_FILES) $(shell find tests -name '*.cpp'))
SHELL_FILES := $(call only,.ci/run $(shell find scripts tests -name '*.sh' -o -name '*.bash'))
PYTHON_FILES := $(call only,$(shell find scripts tests -name '*.py'))

# The states that the static analyser explores in a function. Its own default, 225000, is five times
# as slow.
LINT_STATES ?= 40000
ANALYSER := -Xclang -analyzer-config -Xclang max-nodes=$(LINT_STATES)

.PHONY: lint layers format

lint: $(LINTED) $(if $(ONLY),,layers)
	$(if $(strip $(FORMATTED)),@clang-format --dry-run --Werror $(FORMATTED))
	$(if $(strip $(SHELL_FILES)),@shellcheck --external-sources $(SHELL_FILES))
	$(if $(strip $(PYTHON_FILES)),@mypy --strict --ignore-missing-imports \
		--cache-dir=$(BUILD)/mypy --no-error-summary $(PYTHON_FILES))
	@echo 'Lint: clean'

$(BUILD)/lint/%.linted: % .clang-tidy
	@mkdir -p $(@D)
	$(call show,LINT,$<) $(CC) $(FLAGS) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(FLAGS) $(ANALYSER) > $@.log 2>&1 || \
		{ grep -A 2 'error:' $@.log; echo "The whole story is in $@.log"; exit 1; }
	@mv $@.log $@

layers: $(LIBRARY)
	@scripts/check-layers.sh $(BUILD)/obj

format:
	@clang-format -i $(FORMATTED)
