/* Large blocks of host memory. */
#define _GNU_SOURCE
#include "os/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

void *os_allocate(size_t size) {
    if (size < OS_MAPPED_SIZE)
        return calloc(1, size > 0 ? size : 1);
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
#ifdef MADV_HUGEPAGE
    /* The first touch of small pages takes longer than the copy that fills them. */
    madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
}

void os_free(void *memory, size_t size) {
    if (size < OS_MAPPED_SIZE)
        free(memory);
    else
        munmap(memory, size);
}
