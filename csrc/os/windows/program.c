/* Windows cannot turn a process into another program, so this one waits for it and takes its status. */
#include "os/program.h"

#include <errno.h>
#include <stdlib.h>

#include "os/locale.h"
#include "os/windows/spawn.h"

/* The program gets Ctrl-C too, and decides what follows. */
static BOOL WINAPI leave_to_program(DWORD event) {
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

const char *os_become_program(char *const words[], const char *folder) {
    HANDLE streams[] = {GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
                        GetStdHandle(STD_ERROR_HANDLE)};
    os_spawned program;
    if (!os_spawn(&program, words, streams, false))
        return errno == EINVAL
                   ? "cmd would read a percent sign, a quote or a line end for a batch file as a command"
                   : os_error_text(errno);
    SetConsoleCtrlHandler(leave_to_program, TRUE);
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(program.process, INFINITE);
    GetExitCodeProcess(program.process, &status);
    if (folder != NULL)
        os_remove_folder(folder);
    exit((int)status);
}
