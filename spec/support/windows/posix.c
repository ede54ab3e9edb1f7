/* The functions that the headers in posix/ declare. */
#include "posix/dlfcn.h"

#include <stdlib.h>
#include <windows.h>

int dladdr(const void *address, Dl_info *owner) {
    static char path[MAX_PATH];
    HMODULE library;
    DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    owner->dli_fname = path;
    return GetModuleHandleExA(flags, address, &library) && GetModuleFileNameA(library, path, MAX_PATH);
}

void *dlopen(const char *name, int flags) {
    (void)flags;
    return GetModuleHandleA(name);
}

void pthread_mutex_lock(SRWLOCK *lock) {
    AcquireSRWLockExclusive(lock);
}

void pthread_mutex_unlock(SRWLOCK *lock) {
    ReleaseSRWLockExclusive(lock);
}

int fork(void) {
    return WinExec(getenv("CLINFO_TEST_CHILD"), SW_HIDE) > 31 ? 1 : -1;
}

void end_at_once(int status) {
    TerminateProcess(GetCurrentProcess(), status);
}
