# Builds and installs the module; docs/installing.md lists the targets and variables.
BUILD ?= build
CFLAGS ?= -O2 -g
LUA_VERSION ?= 5.4
LUA_CFLAGS ?= $(shell pkg-config --cflags lua$(LUA_VERSION))

# The system that the compiler builds for.
TARGET := $(shell $(CC) -dumpmachine)
names = $(strip $(foreach word,$1,$(findstring $(word),$(TARGET))))
SYSTEM ?= $(if $(call names,mingw windows),windows,$(if $(call names,darwin macos),macos,linux))

ifeq ($(SYSTEM),windows)
# Lua's functions come from its DLL. The compiler's own support is linked in, so that no other DLL is needed.
LUA_LIBS ?= -llua$(subst .,,$(LUA_VERSION))
OS_FOLDERS = windows
CORE = core.dll
STARTER = scripts/lua-clinfo.cmd
CORE_LIBS = $(LUA_LIBS) -static-libgcc -ladvapi32 -lsetupapi
else
OS_FOLDERS = posix $(SYSTEM)
CORE = core.so
# Files and folders have 64-bit sizes, positions and times on 32-bit systems too.
SYSTEM_FLAGS = -fPIC -pthread -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64
CORE_FLAGS = -fvisibility=hidden
endif

ifeq ($(SYSTEM),macos)
# Lua's functions come from the program that loads the module.
LIBFLAG ?= -shared -undefined dynamic_lookup
# Its linker makes hidden names local by itself.
OBJCOPY ?= true
else ifeq ($(SYSTEM),linux)
CORE_FLAGS += -fno-plt
CORE_LIBS = -ldl
# On 32-bit x86, the compiler's shared helpers would be discarded as copies once their names are local.
JOIN_FLAGS = --force-group-allocation
endif
LIBFLAG ?= -shared

# Runs the build's own script, and goes into the installed command's first line.
LUA ?= /usr/bin/env lua$(LUA_VERSION)
LUAROCKS ?= luarocks-$(LUA_VERSION)
OBJCOPY ?= objcopy

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib/lua/$(LUA_VERSION)
LUADIR ?= $(PREFIX)/share/lua/$(LUA_VERSION)
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes $(WERROR)
COMPILE = $(CC) -std=c11 $(SYSTEM_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
COMPILE_CORE = $(COMPILE) $(CORE_FLAGS) -Icsrc $(LUA_CFLAGS) -MMD -MP

OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard csrc/*.c csrc/*/*.c $(OS_FOLDERS:%=csrc/os/%/*.c)))
STATIC_OBJECTS = $(BUILD)/csrc/host/static/preload.o $(BUILD)/modules.o
MODULES := $(sort $(shell find lua -name '*.lua' -o -name '*.cl'))
TEST_LOCALES = de_DE.UTF-8 tr_TR.UTF-8 de_DE.ISO-8859-1 tr_TR.ISO-8859-9
FAKE_SOURCES = $(wildcard spec/support/fake/*.c)
ROCKSPEC = clinfo-scm-1.rockspec

.PHONY: all static test-support install uninstall install-rock source-rock clean
.DELETE_ON_ERROR:

all: $(BUILD)/clinfo/$(CORE)

$(BUILD)/csrc/%.o: csrc/%.c
	@mkdir -p $(@D)
	$(COMPILE_CORE) -c $< -o $@

$(BUILD)/clinfo/$(CORE): $(OBJECTS)
	@mkdir -p $(@D)
	$(COMPILE) $(LIBFLAG) $(LDFLAGS) $^ $(CORE_LIBS) -o $@

static: $(BUILD)/libclinfo.a

$(BUILD)/modules.c: scripts/embed $(MODULES)
	@mkdir -p $(@D)
	@$(LUA) scripts/embed $(MODULES) >$@

$(BUILD)/modules.o: $(BUILD)/modules.c
	$(COMPILE_CORE) -c $< -o $@

# Joined into one object first, so that the core's own names can be made local and never clash with the host's.
$(BUILD)/libclinfo.a: $(OBJECTS) $(STATIC_OBJECTS)
	$(LD) -r $(JOIN_FLAGS) $^ -o $(BUILD)/clinfo.o
	$(OBJCOPY) --wildcard --keep-global-symbol='luaopen_clinfo*' $(BUILD)/clinfo.o
	$(AR) rcs $@ $(BUILD)/clinfo.o

test-support: all $(BUILD)/fake.so $(TEST_LOCALES:%=$(BUILD)/locales/%)

$(BUILD)/locales/%:
	@mkdir -p $(@D)
	localedef -i $(basename $*) -f $(subst .,,$(suffix $*)) $@.new && mv $@.new $@

$(BUILD)/fake.so: $(FAKE_SOURCES) $(wildcard spec/support/fake/*.h)
	@mkdir -p $(@D)
	$(COMPILE) -fvisibility=hidden -shared -Wl,-Bsymbolic $(LDFLAGS) $(FAKE_SOURCES) -ldl -o $@

# Not `install -d`, which would change the mode of a folder that is already there.
folder = (umask 022 && mkdir -p "$(DESTDIR)$1")

# $(call copy,FILE,FOLDER[,NAME])
copy = $(call folder,$2) && install -m 644 $1 "$(DESTDIR)$2/$3"

# $(call copy_tree,FOLDER,FOLDER,ENDING): the files with that ending in and under the first
copy_tree = for part in $$(cd $1 && find . -name '*.$3' | sed 's,/[^/]*$$,,' | sort -u); do \
	$(call copy,$1/$$part/*.$3,$2/$$part) || exit; done

# The old modules go first: one left behind as x.lua would hide a newer x/init.lua.
# The editor's definitions go among the modules, so that one library path gives it both.
install: all
	rm -rf "$(DESTDIR)$(LUADIR)/clinfo"
	$(call copy_tree,lua/clinfo,$(LUADIR)/clinfo,lua)
	$(call copy_tree,lua/clinfo,$(LUADIR)/clinfo,cl)
	$(call copy_tree,types,$(LUADIR)/clinfo/types,lua)
	$(call copy,$(BUILD)/clinfo/$(CORE),$(LIBDIR)/clinfo)
	$(call copy,include/clinfo.h,$(INCLUDEDIR))
	$(call copy,docs/lua-clinfo.1,$(MANDIR)/man1)
	$(call copy,scripts/lua-clinfo.bash,$(COMPLETIONDIR),lua-clinfo)
	$(call folder,$(BINDIR))
	rm -f "$(DESTDIR)$(BINDIR)/lua-clinfo"
	{ echo '#!$(LUA)'; sed 1d scripts/lua-clinfo; } >"$(DESTDIR)$(BINDIR)/lua-clinfo"
	chmod 755 "$(DESTDIR)$(BINDIR)/lua-clinfo"
	$(if $(STARTER),$(call copy,$(STARTER),$(BINDIR)))

uninstall:
	rm -rf "$(DESTDIR)$(LUADIR)/clinfo" "$(DESTDIR)$(LIBDIR)/clinfo"
	rm -f "$(DESTDIR)$(BINDIR)/lua-clinfo" "$(DESTDIR)$(BINDIR)/lua-clinfo.cmd" "$(DESTDIR)$(INCLUDEDIR)/clinfo.h" \
		"$(DESTDIR)$(MANDIR)/man1/lua-clinfo.1" "$(DESTDIR)$(COMPLETIONDIR)/lua-clinfo"

# What LuaRocks calls. It builds elsewhere, so that a run as root leaves nothing of root's in the checkout.
install-rock:
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && $(MAKE) -s BUILD="$$scratch" install

# Both results hold or name this checkout's last commit.
source-rock:
	@mkdir -p $(BUILD)
	sed 's|git+file://[^"]*|git+file://$(CURDIR)|' rockspec/$(ROCKSPEC) >$(BUILD)/$(ROCKSPEC)
	cd $(BUILD) && $(LUAROCKS) pack $(ROCKSPEC)

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d) $(STATIC_OBJECTS:.o=.d)
-include bench/bench.mk
-include spec/support/windows/windows.mk
