# What LuaRocks calls on Windows, where the Makefile's Unix shell may be missing. It needs GNU make 4.2.
# The rockspec's "command" type is no way round make: LuaRocks up to 3.9 never runs it there.
SHELL = cmd.exe

SOURCES = $(wildcard csrc/*.c csrc/*/*.c csrc/os/windows/*.c)
path = "$(subst /,\,$1)"

.PHONY: install-rock
install-rock:
	mkdir $(call path,$(LIBDIR)/clinfo)
	$(CC) -std=c11 -shared $(CFLAGS) -Icsrc -I"$(LUA_INCDIR)/." -I"$(OPENCL_INCDIR)/." $(SOURCES) "$(LUA_LIBRARY)" -static-libgcc -ladvapi32 -lsetupapi -o "$(LIBDIR)/clinfo/core.dll"
	xcopy /e /i /q /y lua\clinfo $(call path,$(LUADIR)/clinfo)
	xcopy /e /i /q /y types $(call path,$(LUADIR)/clinfo/types)
	xcopy /e /i /q /y include $(call path,$(PREFIX)/include)
	copy /y scripts\lua-clinfo $(call path,$(BINDIR))
	$(file >$(BINDIR)/lua-clinfo.cmd,$(subst @lua,@$(call path,$(LUA)),$(file <scripts/lua-clinfo.cmd)))
