/* The process's surroundings: its clock, its streams and its environment. */
#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

#include "os/windows/api.h"

#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

/* The C library's own splitting of the command line, which no header declares. */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***variables, int expands_wildcards, int *new_mode);

const char os_name[] = "windows";

double os_clock(void) {
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}

/* Sleep alone would round up to 16 ms. */
void os_sleep(double seconds) {
    HANDLE timer =
        CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER due = {.QuadPart = -(LONGLONG)(seconds * 1e7)};
    if (timer != NULL && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)(seconds * 1e3) + 1);
    os_close(timer);
}

/* Not isatty, which is also true of NUL. */
bool os_is_terminal(FILE *file) {
    DWORD mode;
    return GetConsoleMode(os_handle_of(file), &mode);
}

/* The console's mode and code page belong to the shell, so the one is put back and the other is not used. */
static bool write_to_console(HANDLE console, const char *text, size_t size) {
    wchar_t *wide = malloc((size + 1) * sizeof *wide);
    if (wide == NULL)
        return os_fail_with(ENOMEM);
    DWORD count = (DWORD)MultiByteToWideChar(CP_UTF8, 0, text, (int)size, wide, (int)size), mode = 0;
    GetConsoleMode(console, &mode);
    SetConsoleMode(console, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    bool is_written = WriteConsoleW(console, wide, count, &count, NULL) || os_fail();
    SetConsoleMode(console, mode);
    free(wide);
    return is_written;
}

bool os_write_text(FILE *file, const char *text, size_t size) {
    if (fflush(file) != 0)
        return false;
    return os_is_terminal(file) ? write_to_console(os_handle_of(file), text, size)
                                : os_write_all(os_handle_of(file), text, size);
}

/* At a console, text mode is what lets Ctrl-Z end the input. */
void os_use_binary_mode(FILE *file) {
    if (_fileno(file) >= 0 && !os_is_terminal(file))
        _setmode(_fileno(file), _O_BINARY);
}

/* The C library keeps a copy for getenv, in which an empty value counts as none. */
void os_set_variable(const char *name, const char *value) {
    wchar_t *wide_name = os_wide_copy(name, CP_UTF8),
            *wide_value = os_wide_copy(value != NULL ? value : "", CP_UTF8);
    if (wide_name != NULL && wide_value != NULL) {
        _wputenv_s(wide_name, wide_value);
        SetEnvironmentVariableW(wide_name, value != NULL ? wide_value : NULL);
    }
    free(wide_name);
    free(wide_value);
}

bool os_get_variable(const char *name, os_texts *value) {
    wchar_t wide_name[OS_PATH_SIZE], text[OS_LONGEST_TEXT];
    if (!os_widen(name, wide_name, OS_PATH_SIZE) || GetEnvironmentVariableW(wide_name, NULL, 0) == 0)
        return false;
    text[0] = L'\0';
    GetEnvironmentVariableW(wide_name, text, OS_LONGEST_TEXT);
    os_add_wide(value, text);
    return true;
}

/* An entry that starts with = is cmd's note of a drive's current folder. */
bool os_list_variables(os_texts *settings) {
    wchar_t *all = GetEnvironmentStringsW();
    if (all == NULL)
        return false;
    for (const wchar_t *setting = all; *setting != L'\0'; setting += wcslen(setting) + 1)
        if (*setting != L'=')
            os_add_wide(settings, setting);
    FreeEnvironmentStringsW(all);
    return true;
}

bool os_list_arguments(os_texts *words) {
    int count = 0, new_mode = 0;
    wchar_t **arguments = NULL, **variables;
    __wgetmainargs(&count, &arguments, &variables, false, &new_mode);
    for (int i = 0; i < count; i++)
        os_add_wide(words, arguments[i]);
    return count > 0;
}

bool os_program_path(os_texts *path) {
    wchar_t text[OS_PATH_SIZE];
    bool is_known = GetModuleFileNameW(NULL, text, OS_PATH_SIZE) > 0;
    if (is_known)
        os_add_wide(path, text);
    return is_known;
}

void os_from_code_page(const char *text, os_texts *converted) {
    wchar_t *wide = os_wide_copy(text, CP_ACP);
    os_add_wide(converted, wide != NULL ? wide : L"");
    free(wide);
}
