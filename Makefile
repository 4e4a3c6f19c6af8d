# GNU make 3.81 or later. man/whybig-internals.7 describes the targets.

VERSION := 0.2.0
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O3 -g
PKG_CONFIG ?= pkg-config

SYSTEM := $(shell uname -s)
PACKAGES := ncursesw libpcre2-8 libelf libarchive jansson libxxhash liblz4 libbrotlidec libdeflate libzstd libmd capstone

ifeq ($(SYSTEM),Darwin)
# Homebrew's ncurses and libarchive are keg-only, and its libelf keeps its headers in libelf/.
# A command that ssh runs has no Homebrew on its PATH.
BREW := $(firstword $(shell brew --prefix 2>/dev/null) $(patsubst %/bin/brew,%,$(wildcard /opt/homebrew/bin/brew /usr/local/bin/brew)))
PKG_CONFIG := PATH="$$PATH:$(BREW)/bin" PKG_CONFIG_PATH="$(BREW)/opt/ncurses/lib/pkgconfig:$(BREW)/opt/libarchive/lib/pkgconfig:$(BREW)/opt/libmd/lib/pkgconfig:$$PKG_CONFIG_PATH" $(PKG_CONFIG)
SYSTEM_FLAGS := -D_DARWIN_C_SOURCE -isystem $(BREW)/include -isystem $(BREW)/include/libelf
SYSTEM_LIBS := -L$(BREW)/lib -lc++
else
SYSTEM_LIBS := -l:libstdc++.so.6
endif

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
DEFINES := -std=c11 -I. -D_GNU_SOURCE -DWHYBIG_VERSION='"$(VERSION)"'
LIBRARY_FLAGS := $(SYSTEM_FLAGS) \
    $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) 2>/dev/null)))
LIBS = $(shell $(PKG_CONFIG) --libs $(filter-out libxxhash,$(PACKAGES)) 2>/dev/null) -lcsv -lunistring -lz $(SYSTEM_LIBS) -pthread
COMPILE = $(CC) $(DEFINES) $(LIBRARY_FLAGS) $(CPPFLAGS) $(CFLAGS) $(EXTRA) -pthread
LINK = $(CC) $(CFLAGS) $(EXTRA) $(LDFLAGS)

SOURCES := $(sort $(shell find model loaders tui -name '*.c'))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
LIBRARY_OBJECTS := $(filter-out $(BUILD)/tui/main.o,$(OBJECTS))

TEST_SOURCES := $(sort $(wildcard tests/model/*.c tests/loaders/*.c tests/tui/*.c tests/support/*.c)) tests/fuzz/targets.c
TEST_OBJECTS := $(TEST_SOURCES:%.c=$(BUILD)/%.o)
ALL_CODE := $(sort $(shell find model loaders tui tests -name '*.[ch]'))
MANUAL := $(wildcard man/*.[17])

JOBS := -j$(shell getconf _NPROCESSORS_ONLN)
AGAIN = $(MAKE) --no-print-directory $(JOBS)
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
FUZZ_FLAGS ?= -seed=1 -runs=3000
TIDY_JOBS := $(patsubst %,tidy/%,$(filter %.c,$(ALL_CODE)))

ifneq ($(filter setup setup-lint,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

.PHONY: all libraries setup setup-lint demo test check check-sanitized check-threads check-clang lint $(TIDY_JOBS) \
    check-macos check-packages corpus bench fuzz coverage install uninstall dist deb formula standalone nupkg clean

# `make setup test` must find the libraries that `setup` has only just installed, so everything
# after it is built by another make.
all:
	@$(AGAIN) $(BUILD)/whybig

$(BUILD)/whybig: $(OBJECTS)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(LIBS)

# Without this, a failure of pkg-config would only leave its flags out.
libraries:
	@$(PKG_CONFIG) --print-errors --exists $(PACKAGES) || \
	    { echo "pkg-config cannot find whybig's libraries; run 'make setup', or set PKG_CONFIG." >&2; exit 1; }

$(BUILD)/%.o: %.c Makefile | libraries
	@mkdir -p $(@D)
	@echo "$(CC) $@"
	@$(COMPILE) $(WARNINGS) -MMD -MP -c -o $@ $<

setup:
	@sh tests/tools/setup test

setup-lint:
	@sh tests/tools/setup lint

demo: all
	$(BUILD)/whybig testdata/shop-base testdata/shop-regex

# Tests

$(TEST_OBJECTS): WARNINGS := -Wall -Wextra
$(TEST_OBJECTS): LIBRARY_FLAGS += $(shell $(PKG_CONFIG) --cflags criterion expat 2>/dev/null)

$(BUILD)/unit-tests: $(TEST_OBJECTS) $(LIBRARY_OBJECTS)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(LIBS) $(shell $(PKG_CONFIG) --libs criterion expat 2>/dev/null)

check: $(BUILD)/whybig $(BUILD)/unit-tests
	WHYBIG=$(BUILD)/whybig $(BUILD)/unit-tests --timeout 300
	python3 tests/screen/run.py $(BUILD)/whybig
	python3 tests/properties/run.py $(BUILD)/whybig

check-sanitized:
	@$(AGAIN) check BUILD=build/sanitized CFLAGS='$(SANITIZE)'

test:
	@$(AGAIN) check
	@$(MAKE) --no-print-directory check-sanitized

check-threads:
	@$(AGAIN) build/threads/whybig BUILD=build/threads CC=clang CFLAGS='-O1 -g -fsanitize=thread'
	sh tests/tools/check-threads build/threads/whybig

check-clang:
	@$(AGAIN) check BUILD=build/clang CC=clang CFLAGS='-O2 -Werror'

check-macos:
	@SOURCES='$(SOURCES)' sh tests/tools/check-macos $(DEFINES) $(WARNINGS) -Werror

check-packages: dist deb formula nupkg
	sh tests/tools/check-packages $(VERSION)

lint:
	@clang-format --dry-run --Werror $(ALL_CODE)
	python3 tests/tools/check-boundaries
	mandoc -Tlint $(MANUAL)
	@$(AGAIN) build/strict/whybig BUILD=build/strict CFLAGS='-O2 -Werror'
	@$(AGAIN) $(TIDY_JOBS)

$(TIDY_JOBS): tidy/%:
	@clang-tidy --quiet $* -- $(DEFINES) $(LIBRARY_FLAGS) 2>/dev/null

CORPUS ?= ../shared/corpus
UNPACKED ?= build/corpus

$(BUILD)/corpus-%: $(BUILD)/tests/corpus/%.o $(LIBRARY_OBJECTS)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(LIBS)

.PRECIOUS: $(BUILD)/%.o

corpus: all
	@$(AGAIN) $(BUILD)/corpus-patterns $(BUILD)/corpus-methods
	$(CORPUS)/unpack $(UNPACKED)
	$(BUILD)/corpus-patterns $$(find testdata/rules $(UNPACKED)/ -name '*.mstat')
	python3 tests/corpus/check.py $(BUILD)/whybig $(CORPUS) $(UNPACKED)
	python3 tests/properties/run.py $(BUILD)/whybig $(UNPACKED)

bench: all
	$(CORPUS)/unpack $(UNPACKED)
	python3 tests/bench/bench.py $(BUILD)/whybig $(UNPACKED)

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/main.o $(BUILD)/tests/fuzz/targets.o $(LIBRARY_OBJECTS)
	@echo "link $@"
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBS)

fuzz:
	@$(AGAIN) build/fuzz/fuzzer BUILD=build/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link'
	sh tests/fuzz/run build/fuzz/fuzzer '$(FUZZ_FLAGS)' $(FUZZ_TARGETS)

coverage:
	@find build/coverage -name '*.gcda' -delete 2>/dev/null || true
	@$(AGAIN) check BUILD=build/coverage CC=gcc CFLAGS='-O0 --coverage -fprofile-update=atomic -DWHYBIG_COVERAGE'
	python3 tests/tools/coverage.py build/coverage

# Installation

BASH_COMPLETION := share/bash-completion/completions/whybig
ZSH_COMPLETION ?= share/zsh/site-functions/_whybig
FISH_COMPLETION := share/fish/vendor_completions.d/whybig.fish
INSTALLED_MANUAL := $(foreach page,$(notdir $(MANUAL)),share/man/man$(subst .,,$(suffix $(page)))/$(page))
INSTALLED := bin/whybig $(BASH_COMPLETION) $(ZSH_COMPLETION) $(FISH_COMPLETION) $(INSTALLED_MANUAL)
ROOT = $(DESTDIR)$(PREFIX)

install: all
	for folder in $(sort $(dir $(INSTALLED))); do install -d "$(ROOT)/$$folder"; done
	install -m 755 $(BUILD)/whybig "$(ROOT)/bin/whybig"
	for page in $(INSTALLED_MANUAL); do install -m 644 "man/$${page##*/}" "$(ROOT)/$$page"; done
	$(BUILD)/whybig --completions bash >"$(ROOT)/$(BASH_COMPLETION)"
	$(BUILD)/whybig --completions zsh >"$(ROOT)/$(ZSH_COMPLETION)"
	$(BUILD)/whybig --completions fish >"$(ROOT)/$(FISH_COMPLETION)"

uninstall:
	for file in $(INSTALLED); do rm -f "$(ROOT)/$$file"; done

DIST := whybig-$(VERSION)

dist:
	rm -rf build/$(DIST)
	mkdir -p build/$(DIST)
	cp -R Makefile README.md .clang-format .clang-tidy model loaders tui tests testdata man build/$(DIST)
	COPYFILE_DISABLE=1 tar -C build --exclude __pycache__ -czf build/$(DIST).tar.gz $(DIST)
	rm -rf build/$(DIST)

deb:
	rm -rf build/deb
	@$(MAKE) --no-print-directory install DESTDIR=build/deb/root PREFIX=/usr ZSH_COMPLETION=share/zsh/vendor-completions/_whybig
	sh tui/packaging/make-deb build/deb $(VERSION)

# For a tarball that is published somewhere, give its address as URL.
URL ?= file://$(CURDIR)/build/$(DIST).tar.gz

formula: dist
	sed -e 's|@URL@|$(URL)|' -e "s|@SHA256@|$$(shasum -a 256 build/$(DIST).tar.gz | cut -d ' ' -f 1)|" \
	    tui/packaging/whybig.rb.in >build/whybig.rb

standalone: all
	@LINK='$(LINK)' LIBS='$(shell $(PKG_CONFIG) --static --libs $(PACKAGES) 2>/dev/null) -lcsv -lunistring -lz $(filter -L%,$(SYSTEM_LIBS))' \
	    sh tui/packaging/make-standalone build/standalone $(OBJECTS)

nupkg: standalone
	python3 tui/packaging/make-nupkg build/standalone build/nupkg $(VERSION)

clean:
	rm -rf build

-include $(OBJECTS:.o=.d) $(TEST_OBJECTS:.o=.d) $(wildcard $(BUILD)/tests/corpus/*.d)
