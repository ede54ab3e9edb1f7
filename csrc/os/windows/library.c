/* Shared libraries: the OpenCL ICD loader, the drivers, and this module itself. */
#include "os/library.h"

#include <stdio.h>

#include "os/windows/api.h"

/* In our own words, since Windows may have its texts in no English. */
static const char *explain(DWORD error) {
    switch (error) {
    case ERROR_MOD_NOT_FOUND:
        return "it, or a library that it needs, was not found";
    case ERROR_PROC_NOT_FOUND:
        return "a library that it needs lacks a function";
    case ERROR_BAD_EXE_FORMAT:
        return "it is no library for this kind of process";
    case ERROR_ACCESS_DENIED:
        return "access is denied";
    case ERROR_DLL_INIT_FAILED:
        return "it failed to initialize";
    default:
        return "it cannot be loaded";
    }
}

/* Without the error mode, a damaged file would bring up a dialog. */
static HMODULE load(const char *name, DWORD flags, char *reason, size_t size) {
    wchar_t wide[OS_PATH_SIZE];
    DWORD mode;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE library = os_widen(name, wide, OS_PATH_SIZE) ? LoadLibraryExW(wide, NULL, flags) : NULL;
    DWORD error = GetLastError();
    SetThreadErrorMode(mode, NULL);
    if (library == NULL)
        snprintf(reason, size, "%s: %s (error %lu)", name, explain(error), error);
    return library;
}

void *os_open_library(const char *name, char *reason, size_t size) {
    return load(name, 0, reason, size);
}

const char *os_preloaded_driver(void) {
    return NULL;
}

const char *os_loader_name(void) {
    static _Thread_local char path[MAX_PATH * 3];
    wchar_t wide[MAX_PATH];
    return os_system_file(L"OpenCL.dll", wide) && os_narrow(wide, path, sizeof path) ? path : "";
}

/* Only the system's folder is trusted, for the loader and for what it needs: not the current one, nor PATH.
 */
void *os_open_loader(char *reason, size_t size) {
    return load(os_loader_name(), LOAD_LIBRARY_SEARCH_SYSTEM32, reason, size);
}

void *os_open_nvml(void) {
    return load("nvml.dll", LOAD_LIBRARY_SEARCH_SYSTEM32, NULL, 0);
}

void *os_symbol(void *library, const char *name) {
    return (void *)GetProcAddress(library, name);
}

void os_pin_module(void) {
    static const wchar_t in_this_module;
    HMODULE self;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       &in_this_module, &self);
}

bool os_is_library_loaded(const char *name) {
    wchar_t wide[OS_PATH_SIZE];
    return os_widen(name, wide, OS_PATH_SIZE) && GetModuleHandleW(wide) != NULL;
}

/* Khronos's loader lets a driver find the libraries beside it, and then tries the usual search. */
bool os_load_library(const char *name, char *text, size_t size) {
    HMODULE library = load(name, LOAD_WITH_ALTERED_SEARCH_PATH, text, size);
    if (library == NULL)
        library = load(name, 0, text, size);
    wchar_t path[OS_PATH_SIZE];
    if (library != NULL &&
        !(GetModuleFileNameW(library, path, OS_PATH_SIZE) > 0 && os_narrow(path, text, size)))
        snprintf(text, size, "%s", name);
    return library != NULL;
}
