/* Shared libraries: the OpenCL ICD loader, the drivers, and this module itself. */
#define _GNU_SOURCE
#include "os/library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/locale.h"
#include "os/posix/library.h"

#ifdef __linux__
#include <link.h>
#endif

#ifdef __APPLE__
#define LOADER_NAME "/System/Library/Frameworks/OpenCL.framework/OpenCL"
#else
#define LOADER_NAME "libOpenCL.so.1"
#endif

#define NVML_NAME "libnvidia-ml.so.1"

/* As dlerror, but never translated: the doctor reads it. */
static const char *linker_error(void) {
    void *locale = os_enter_c_locale();
    const char *text = dlerror();
    os_leave_c_locale(locale);
    return text;
}

void *os_open_library(const char *name, char *reason, size_t size) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (library == NULL)
        snprintf(reason, size, "%s", linker_error());
    return library;
}

/* The file in which the process's global names give this function, or NULL. */
static const char *file_with(const char *function) {
    void *address = dlsym(RTLD_DEFAULT, function);
    Dl_info owner;
    return address != NULL && dladdr(address, &owner) != 0 ? owner.dli_fname : NULL;
}

/* A loader or a tracer also has clGetPlatformIDs, but only a driver has the call that loaders look for. */
const char *os_preloaded_driver(void) {
    const char *opencl = file_with("clGetPlatformIDs"), *driver = file_with("clIcdGetPlatformIDsKHR");
    return opencl != NULL && driver != NULL && strcmp(opencl, driver) == 0 ? driver : NULL;
}

/* Only a preloaded library needs the loader among the process's global names. Otherwise it stays out of them:
 * a host or a plugin that loads OpenCL by itself may have variables with the names of its functions. */
void *os_open_loader(char *reason, size_t size) {
    const char *preloaded = getenv("LD_PRELOAD");
    if ((preloaded == NULL || preloaded[0] == '\0') && os_preloaded_driver() == NULL)
        return os_open_library(LOADER_NAME, reason, size);
    bool has_opencl = os_preloaded_driver() != NULL || dlopen(LOADER_NAME, RTLD_LAZY | RTLD_GLOBAL) != NULL;
    void *process = has_opencl ? dlopen(NULL, RTLD_LAZY) : NULL;
    if (process == NULL)
        snprintf(reason, size, "%s", linker_error());
    return process;
}

void *os_open_nvml(void) {
    return dlopen(NVML_NAME, RTLD_LAZY | RTLD_LOCAL);
}

void *os_symbol(void *library, const char *name) {
    return dlsym(library, name);
}

void os_pin_module(void) {
    static const char in_this_module;
    Dl_info self;
    if (dladdr(&in_this_module, &self) != 0)
        dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

const char *os_loader_name(void) {
    const char *preloaded = os_preloaded_driver();
    return preloaded != NULL ? preloaded : LOADER_NAME;
}

bool os_is_library_loaded(const char *name) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (library != NULL)
        dlclose(library);
    return library != NULL;
}

bool os_load_library(const char *name, char *text, size_t size) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    snprintf(text, size, "%s", library != NULL ? name : linker_error());
#ifdef __linux__
    struct link_map *map;
    if (library != NULL && dlinfo(library, RTLD_DI_LINKMAP, &map) == 0)
        snprintf(text, size, "%s", map->l_name);
#endif
    return library != NULL;
}

bool os_hide_driver(const char *library) {
    (void)library;
    return false;
}

#ifdef __linux__
static bool is_driver(const struct link_map *map) {
    void *library = dlopen(map->l_name, RTLD_LAZY | RTLD_NOLOAD);
    void *entry = library != NULL ? dlsym(library, "clGetExtensionFunctionAddress") : NULL;
    Dl_info owner;
    return entry != NULL && dladdr(entry, &owner) != 0 && strcmp(owner.dli_fname, map->l_name) == 0 &&
           library != dlopen(LOADER_NAME, RTLD_LAZY | RTLD_NOLOAD);
}

static void run_destructors(const struct link_map *map) {
    void (**destructors)(void) = NULL;
    size_t count = 0;
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_FINI_ARRAY) /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
            destructors = (void (**)(void))(map->l_addr + entry->d_un.d_ptr);
        else if (entry->d_tag == DT_FINI_ARRAYSZ)
            count = entry->d_un.d_val / sizeof *destructors;
    }
    while (destructors != NULL && count > 0)
        destructors[--count]();
}
#endif

void os_run_driver_destructors(void) {
#ifdef __linux__
    struct link_map *map = NULL;
    dlinfo(dlopen(NULL, RTLD_LAZY), RTLD_DI_LINKMAP, &map);
    for (; map != NULL; map = map->l_next)
        if (is_driver(map))
            run_destructors(map);
#endif
}
