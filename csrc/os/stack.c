/* The stacks of the threads that a driver starts. */
#define _GNU_SOURCE
#include "os/stack.h"

#include <stdbool.h>
#include <stdint.h>

#ifdef __GLIBC__
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

/* 256 KiB for each of 4096 work-items. */
#define LARGEST_STACK ((size_t)1 << 30)

/* Where addresses are scarce, as under `ulimit -v`, a stack for each processor may take this part of them. */
#define SHARE_OF_ADDRESSES 16

static bool can_reserve(double bytes) {
    if (bytes > (double)PTRDIFF_MAX)
        return false;
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    void *memory = mmap(NULL, (size_t)bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
    return memory != MAP_FAILED && munmap(memory, (size_t)bytes) == 0;
}

static bool is_affordable(size_t size) {
    double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double all_stacks = (double)size * (double)sysconf(_SC_NPROCESSORS_CONF);
    return all_stacks <= memory && can_reserve(all_stacks * SHARE_OF_ADDRESSES);
}

/* Sets the default size unless `size` is 0. Returns the size before, or 0 if that is not known. */
static size_t exchange_default(size_t size) {
    pthread_attr_t defaults;
    size_t before = 0;
    if (pthread_getattr_default_np(&defaults) != 0)
        return 0;
    pthread_attr_getstacksize(&defaults, &before);
    if (size != 0 && pthread_attr_setstacksize(&defaults, size) == 0)
        pthread_setattr_default_np(&defaults);
    pthread_attr_destroy(&defaults);
    return before;
}

size_t os_enlarge_stacks(void) {
    size_t usual = exchange_default(0);
    for (size_t size = LARGEST_STACK; size > usual; size /= 2)
        if (is_affordable(size))
            return exchange_default(size);
    return 0;
}

void os_restore_stacks(size_t size) {
    exchange_default(size);
}
#else
size_t os_enlarge_stacks(void) {
    return 0;
}

void os_restore_stacks(size_t size) {
    (void)size;
}
#endif
