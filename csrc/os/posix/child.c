/* Starting a job in a child process, and collecting its result. */
#define _GNU_SOURCE
#include "os/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/locale.h"
#include "os/posix/supervisor.h"
#include "os/thread.h"

/* No handler of the host's may run in the child, and no other thread may hold our lock as it is copied. */
static pid_t fork_with_signals_blocked(void) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    os_lock();
    pid_t process = fork();
    os_unlock();
    if (process != 0)
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    return process;
}

bool os_child_start(os_child *child, const os_job *job) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    os_job_state *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t process = shared != MAP_FAILED ? fork_with_signals_blocked() : -1;
    if (process == 0) {
        close(ends[0]);
        os_supervise(job, shared, ends[1]);
    }
    close(ends[1]);
    if (process > 0) {
        *child = (os_child){.shared = shared, .supervisor = process, .channel = ends[0]};
        return true;
    }
    close(ends[0]);
    if (shared != MAP_FAILED)
        munmap(shared, sizeof *shared);
    return false;
}

long os_child_read(os_child *child, char *buffer, size_t size) {
    ssize_t length = read(child->channel, buffer, size);
    return length < 0 && errno != EINTR ? 0 : length;
}

os_outcome os_child_end(os_child *child) {
    shutdown(child->channel, SHUT_RDWR);
    close(child->channel);
    while (waitpid((pid_t)child->supervisor, NULL, 0) < 0 && errno == EINTR)
        continue;
    os_outcome outcome = child->shared->outcome;
    munmap(child->shared, sizeof *child->shared);
    child->shared = NULL;
    return outcome;
}

const char *os_signal_name(int number) {
    void *locale = os_enter_c_locale();
    const char *name = strsignal(number);
    os_leave_c_locale(locale);
    return name;
}
