/* Windows's own interface, with its UTF-16 texts and its error codes. */
#ifndef CLINFO_OS_WINDOWS_API_H
#define CLINFO_OS_WINDOWS_API_H

#undef _WIN32_WINNT
#define _WIN32_WINNT 0x0A00 /* Windows 10 */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdbool.h>

#include "os/file.h"
#include "os/texts.h"

/* The most characters in a command line or a variable, with the final NUL. */
#define OS_LONGEST_TEXT 32768

/* The bytes of one read or write; a network drive may refuse more. */
#define OS_MOST_AT_ONCE (16 << 20)

/* The C library passes handles as numbers. */
static inline HANDLE os_handle(intptr_t number) {
    return (HANDLE)number; /* NOLINT(performance-no-int-to-ptr) */
}

HANDLE os_handle_of(FILE *file);

/* Closes a handle, unless it is NULL. */
void os_close(HANDLE handle);

/* In units of 100 ns. */
static inline int64_t os_ticks(FILETIME time) {
    return (int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

/* A function that returns false leaves the reason in errno. This one takes it from GetLastError. */
bool os_fail(void);
bool os_fail_with(int error);

bool os_widen(const char *utf8, wchar_t *wide, size_t count);
bool os_narrow(const wchar_t *wide, char *utf8, size_t size);
void os_add_wide(os_texts *texts, const wchar_t *text);

/* A copy to free, or NULL. */
wchar_t *os_wide_copy(const char *text, UINT code_page);

bool os_full_path(const wchar_t *path, wchar_t full[OS_PATH_SIZE]);

/* The full path, in a form that may be longer than 260 characters. */
bool os_widen_path(const char *path, wchar_t wide[OS_PATH_SIZE]);

/* The path of a file in the system's own folder. */
bool os_system_file(const wchar_t *name, wchar_t path[MAX_PATH]);

bool os_write_all(HANDLE file, const void *start, size_t size);

#endif
