# GNU make 3.81 or later. `make help` lists the targets.

VERSION := 0.1.0
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O3 -g
PKG_CONFIG ?= pkg-config

SYSTEM := $(shell uname -s)
PACKAGES := ncursesw libpcre2-8 libelf libarchive jansson libxxhash

ifeq ($(SYSTEM),Darwin)
# Homebrew's ncurses and libarchive are keg-only, and its libelf keeps its headers in libelf/.
BREW := $(shell brew --prefix 2>/dev/null)
PKG_CONFIG := PKG_CONFIG_PATH="$(BREW)/opt/ncurses/lib/pkgconfig:$(BREW)/opt/libarchive/lib/pkgconfig:$$PKG_CONFIG_PATH" $(PKG_CONFIG)
SYSTEM_FLAGS := -D_DARWIN_C_SOURCE -isystem $(BREW)/include -isystem $(BREW)/include/libelf
SYSTEM_LIBS := -L$(BREW)/lib -liconv -lc++
else
SYSTEM_LIBS := -l:libstdc++.so.6
endif

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
DEFINES := -std=c11 -I. -D_GNU_SOURCE -DWHYBIG_VERSION='"$(VERSION)"'
LIBRARY_FLAGS := $(SYSTEM_FLAGS) \
    $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) 2>/dev/null)))
LIBS = $(shell $(PKG_CONFIG) --libs $(filter-out libxxhash,$(PACKAGES)) 2>/dev/null) -lcsv $(SYSTEM_LIBS) -pthread
COMPILE = $(CC) $(DEFINES) $(LIBRARY_FLAGS) $(CPPFLAGS) $(CFLAGS) $(EXTRA) -pthread
LINK = $(CC) $(CFLAGS) $(EXTRA) $(LDFLAGS)

SOURCES := $(sort $(shell find model loaders tui -name '*.c'))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
LIBRARY_OBJECTS := $(filter-out $(BUILD)/tui/main.o,$(OBJECTS))

.PHONY: all clean
all: $(BUILD)/whybig

$(BUILD)/whybig: $(OBJECTS)
	$(LINK) -o $@ $^ $(LIBS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) $(WARNINGS) -MMD -MP -c -o $@ $<

clean:
	rm -rf build

-include $(OBJECTS:.o=.d)
