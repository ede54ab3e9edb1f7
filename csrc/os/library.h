/* Shared libraries: the OpenCL ICD loader, the drivers, and this module itself. */
#ifndef CLINFO_OS_LIBRARY_H
#define CLINFO_OS_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>

/* CLBlast's library, and what a user has to know to get it. */
#if defined(_WIN32)
#define OS_CLBLAST_NAME "clblast.dll"
#define OS_CLBLAST_SOURCE "whose clblast.dll must be on the PATH"
#elif defined(__APPLE__)
#define OS_CLBLAST_NAME "libclblast.dylib"
#define OS_CLBLAST_SOURCE "which is Homebrew's clblast, in a folder on DYLD_LIBRARY_PATH"
#else
#define OS_CLBLAST_NAME "libclblast.so.1"
#define OS_CLBLAST_SOURCE "which is the package libclblast1 on Debian and Ubuntu"
#endif

/* The file of a driver that takes the loader's place in this process, as `oclgrind` has one do; or NULL. */
const char *os_preloaded_driver(void);

/* Opens the OpenCL ICD loader for good, or returns NULL and writes the linker's reason. The functions of a
 * preloaded library come first, as in a program that was linked with the loader. */
void *os_open_loader(char *reason, size_t size);

/* Opens a library for good, or returns NULL and writes the linker's reason. */
void *os_open_library(const char *name, char *reason, size_t size);
/* Opens NVIDIA's management library for good, or returns NULL. */
void *os_open_nvml(void);
void *os_symbol(void *library, const char *name);

/* Keeps this module mapped after its lua_State closes, since the process holds callbacks into it. */
void os_pin_module(void);

/* The loader, or the driver in its place. */
const char *os_loader_name(void);
bool os_is_library_loaded(const char *name);

/* Loads a library for good, as the ICD loader would. Writes the file it was found in, or returns false and
 * writes the linker's reason. */
bool os_load_library(const char *name, char *text, size_t size);

/* Has the loader fail to load this driver, for good. Only Windows needs it, where no variable hides a driver.
 * Returns false if it cannot be done. */
bool os_hide_driver(const char *library);

#endif
