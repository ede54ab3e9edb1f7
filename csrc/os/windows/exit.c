/* Callbacks for the end of the process.
 *
 * In a DLL, atexit runs its callbacks as the DLL is unloaded. Windows has by then killed the drivers'
 * threads, so a wait for them would never end. The C library's list for the whole program is run earlier, in
 * exit(). */
#include "os/process.h"
#include "os/windows/api.h"

#ifdef _UCRT
#define C_LIBRARY L"ucrtbase.dll"
#define AT_EXIT "_crt_atexit"
#else
#define C_LIBRARY L"msvcrt.dll"
#define AT_EXIT "atexit"
#endif

#define MOST_CALLBACKS 8

static SRWLOCK lock = SRWLOCK_INIT;
static void (*callbacks[MOST_CALLBACKS])(void);
static int count;

static void *find(const wchar_t *library, const char *name) {
    return (void *)GetProcAddress(GetModuleHandleW(library), name);
}

/* After ExitProcess, which bypasses exit(), the C library may still run its list as it is unloaded. */
static void run_callbacks(void) {
    BOOLEAN(NTAPI * is_too_late)(void) = find(L"ntdll.dll", "RtlDllShutdownInProgress");
    while (count > 0 && (is_too_late == NULL || !is_too_late()))
        callbacks[--count]();
}

bool os_at_exit(void (*callback)(void)) {
    int (*at_exit)(void (*)(void)) = find(C_LIBRARY, AT_EXIT);
    AcquireSRWLockExclusive(&lock);
    bool is_added = at_exit != NULL && count < MOST_CALLBACKS && (count > 0 || at_exit(run_callbacks) == 0);
    if (is_added)
        callbacks[count++] = callback;
    ReleaseSRWLockExclusive(&lock);
    return is_added;
}
