/* Hides drivers from the ICD loader, in this process alone.
 *
 * The loader finds them in the machine's registry, and has no setting that leaves one out. But it passes over
 * a driver that fails to load. So its two imports for loading are pointed at functions that refuse those. */
#include <stdlib.h>
#include <string.h>

#include "os/library.h"
#include "os/thread.h"
#include "os/windows/api.h"

typedef struct hidden_driver {
    const struct hidden_driver *next;
    wchar_t path[OS_PATH_SIZE];
} hidden_driver;

static const hidden_driver *_Atomic hidden;

static bool is_hidden(const char *name) {
    wchar_t given[OS_PATH_SIZE], path[OS_PATH_SIZE];
    if (MultiByteToWideChar(CP_ACP, 0, name, -1, given, OS_PATH_SIZE) == 0 || !os_full_path(given, path))
        return false;
    for (const hidden_driver *driver = hidden; driver != NULL; driver = driver->next)
        if (CompareStringOrdinal(driver->path, -1, path, -1, TRUE) == CSTR_EQUAL)
            return true;
    return false;
}

static HMODULE WINAPI load_with_flags(const char *name, HANDLE reserved, DWORD flags) {
    if (!is_hidden(name))
        return LoadLibraryExA(name, reserved, flags);
    SetLastError(ERROR_MOD_NOT_FOUND);
    return NULL;
}

static HMODULE WINAPI load_plainly(const char *name) {
    return load_with_flags(name, NULL, 0);
}

static bool overwrite(IMAGE_THUNK_DATA *slot, void *function) {
    DWORD protection;
    if (!VirtualProtect(slot, sizeof *slot, PAGE_EXECUTE_READWRITE, &protection))
        return false;
    slot->u1.Function = (ULONG_PTR)function;
    return VirtualProtect(slot, sizeof *slot, protection, &protection);
}

/* Walks the import table of the PE format. Returns false if the image does not import that function. */
static bool redirect(char *image, const char *name, void *function) {
    IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(image + ((IMAGE_DOS_HEADER *)image)->e_lfanew);
    DWORD table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    IMAGE_IMPORT_DESCRIPTOR *library = (IMAGE_IMPORT_DESCRIPTOR *)(image + table);
    for (; table != 0 && library->OriginalFirstThunk != 0; library++) {
        IMAGE_THUNK_DATA *import = (IMAGE_THUNK_DATA *)(image + library->OriginalFirstThunk);
        IMAGE_THUNK_DATA *slot = (IMAGE_THUNK_DATA *)(image + library->FirstThunk);
        for (; import->u1.AddressOfData != 0; import++, slot++)
            if (!IMAGE_SNAP_BY_ORDINAL(import->u1.Ordinal) &&
                strcmp((char *)((IMAGE_IMPORT_BY_NAME *)(image + import->u1.AddressOfData))->Name, name) == 0)
                return overwrite(slot, function);
    }
    return false;
}

bool os_hide_driver(const char *library) {
    wchar_t given[OS_PATH_SIZE];
    char *loader = os_open_loader(NULL, 0);
    if (loader == NULL)
        return true;
    hidden_driver *driver = malloc(sizeof *driver);
    if (driver == NULL || !os_widen(library, given, OS_PATH_SIZE) || !os_full_path(given, driver->path)) {
        free(driver);
        return false;
    }
    os_pin_module();
    os_lock();
    driver->next = hidden;
    hidden = driver;
    bool has_plain = redirect(loader, "LoadLibraryA", (void *)load_plainly);
    bool has_flags = redirect(loader, "LoadLibraryExA", (void *)load_with_flags);
    os_unlock();
    return has_plain || has_flags;
}
