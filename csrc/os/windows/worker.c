/* The process in which a job runs. */
#include <signal.h>
#include <stdlib.h>

#include "os/child.h"
#include "os/windows/api.h"

/* Nothing more runs: no exit handler, and no driver's code for being unloaded. */
static _Noreturn void stop(DWORD status) {
    /* NOLINTNEXTLINE(bugprone-signal-handler): on Windows, abort calls its handler like any function */
    TerminateProcess(GetCurrentProcess(), status);
    _exit((int)status);
}

/* As the Universal C library ends. The older one would show a dialog, and end like exit(3). */
static void stop_as_aborted(int number) {
    (void)number;
    stop(STATUS_STACK_BUFFER_OVERRUN);
}

static LONG WINAPI stop_as_crashed(EXCEPTION_POINTERS *exception) {
    stop(exception->ExceptionRecord->ExceptionCode);
}

static os_job_state *find_state(void) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE), mapping;
    DWORD length;
    bool is_given = GetFileType(input) == FILE_TYPE_PIPE &&
                    ReadFile(input, &mapping, sizeof mapping, &length, NULL) && length == sizeof mapping;
    return is_given ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0) : NULL;
}

/* The result goes first, since the drivers' last code runs after all of ours. The host then heeds the status.
 */
void os_serve_parent(os_interpreter interpreter) {
    os_job_state *shared = find_state();
    if (shared == NULL)
        return;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    SetUnhandledExceptionFilter(stop_as_crashed);
    signal(SIGABRT, stop_as_aborted);
    size_t size;
    const char *result = os_job_run(shared, interpreter, &size);
    fflush(stdout);
    shared->is_sending = true;
    shared->outcome.is_done = result != NULL && os_write_all(os_handle(shared->channel), result, size);
    shared->is_sending = false;
    if (!shared->runs_exit_handlers)
        stop(EXIT_SUCCESS);
    os_job_step("at exit");
    os_job_progress();
    exit(EXIT_SUCCESS);
}
