/* Turning this process into another program, which thereby has its signals, its streams and its status. */
#define _GNU_SOURCE
#include "os/program.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/file.h"
#include "os/locale.h"
#include "os/process.h"

#define WATCH_SECONDS 0.1
/* The system's own limit may be a billion. */
#define MOST_DESCRIPTORS 65536

/* The cleaner holds no stream, so that nobody who reads the program's output waits for it. */
static _Noreturn void clean_up_after(pid_t program, const char *folder) {
    for (int descriptor = 0; descriptor < MOST_DESCRIPTORS; descriptor++)
        close(descriptor);
    while (kill(program, 0) == 0 || errno == EPERM)
        os_sleep(WATCH_SECONDS);
    os_remove_folder(folder);
    _exit(EXIT_SUCCESS);
}

/* The cleaner is a grandchild in a session of its own: the program finds no child that it did not start, and
 * a signal to its group spares the cleaner. */
static bool start_cleaner(const char *folder) {
    pid_t program = getpid(), child = fork();
    if (child == 0) {
        setsid();
        if (fork() == 0)
            clean_up_after(program, folder);
        _exit(EXIT_SUCCESS);
    }
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    return child > 0;
}

const char *os_become_program(char *const words[], const char *folder) {
    if (folder == NULL || start_cleaner(folder))
        execvp(words[0], words);
    return os_error_text(errno);
}
