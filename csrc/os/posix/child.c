/* Starting a job in a child process, and collecting its result. */
#define _GNU_SOURCE
#include "os/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/locale.h"
#include "os/posix/supervisor.h"
#include "os/thread.h"

struct os_child {
    os_job_state *shared;
    size_t shared_size;
    pid_t supervisor;
    int channel;
};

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

/* Memory without a file would not outlast the start of a launcher. */
static bool share_state(const os_job *job, os_job_links *links) {
    size_t size = os_job_state_size(job);
    if (job->launcher != NULL) {
        FILE *file = tmpfile();
        if (file == NULL)
            return false;
        links->state_file = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
        fclose(file);
        if (links->state_file < 0 || ftruncate(links->state_file, (off_t)size) != 0)
            return false;
    }
    int flags = links->state_file >= 0 ? MAP_SHARED : MAP_SHARED | MAP_ANONYMOUS;
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, links->state_file, 0);
    if (memory == MAP_FAILED)
        return false;
    links->shared = memory;
    os_job_publish(job, links->shared);
    return true;
}

os_child *os_child_start(const os_job *job) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return NULL;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    os_job_links links = {.state_file = -1, .channel = ends[1]};
    os_child *child = malloc(sizeof *child);
    pid_t process = child != NULL && share_state(job, &links) ? fork_with_signals_blocked() : -1;
    if (process == 0) {
        close(ends[0]);
        os_supervise(job, links);
    }
    close(ends[1]);
    if (links.state_file >= 0)
        close(links.state_file);
    if (process > 0) {
        *child = (os_child){links.shared, os_job_state_size(job), process, ends[0]};
        return child;
    }
    close(ends[0]);
    if (links.shared != NULL)
        munmap(links.shared, os_job_state_size(job));
    free(child);
    return NULL;
}

long os_child_read(os_child *child, char *buffer, size_t size) {
    ssize_t length = read(child->channel, buffer, size);
    return length < 0 && errno != EINTR ? 0 : length;
}

os_outcome os_child_end(os_child *child) {
    shutdown(child->channel, SHUT_RDWR);
    close(child->channel);
    while (waitpid(child->supervisor, NULL, 0) < 0 && errno == EINTR)
        continue;
    os_outcome outcome = child->shared->outcome;
    munmap(child->shared, child->shared_size);
    free(child);
    return outcome;
}

const char *os_crash_name(int crash) {
    void *locale = os_enter_c_locale();
    const char *name = strsignal(crash);
    os_leave_c_locale(locale);
    return name;
}
