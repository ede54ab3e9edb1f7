/* Preloaded, it holds a thread of Lua's process up after each write to a socket, as a busy machine does now
 * and then. The answer is then there before the writer goes on. */
#define _GNU_SOURCE
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#define DELAY_MICROSECONDS 30000

static ssize_t late(int fd, long written) {
    struct stat facts;
    if (written > 0 && strncmp(program_invocation_short_name, "lua", 3) == 0 && fstat(fd, &facts) == 0 &&
        S_ISSOCK(facts.st_mode))
        (void)usleep(DELAY_MICROSECONDS);
    return written;
}

ssize_t write(int fd, const void *buf, size_t n) {
    return late(fd, syscall(SYS_write, fd, buf, n));
}

ssize_t writev(int fd, const struct iovec *iovec, int count) {
    return late(fd, syscall(SYS_writev, fd, iovec, count));
}
