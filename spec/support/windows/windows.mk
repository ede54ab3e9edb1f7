# The fake driver as a DLL, and a loader that finds it in the registry.
WINDOWS_SUPPORT = spec/support/windows
COMPILE_WINDOWS_SUPPORT = $(CC) -shared -std=gnu11 -Icsrc -isystem $(WINDOWS_SUPPORT)/posix $(CPPFLAGS)

$(BUILD)/support/fake.dll: $(FAKE_SOURCES) $(WINDOWS_SUPPORT)/posix.c $(wildcard spec/support/fake/*.h)
	@mkdir -p $(@D)
	$(COMPILE_WINDOWS_SUPPORT) $(filter %.c,$^) -o $@

$(BUILD)/support/OpenCL.dll: $(WINDOWS_SUPPORT)/loader.c csrc/base/calls.h
	@mkdir -p $(@D)
	$(COMPILE_WINDOWS_SUPPORT) $< -o $@
