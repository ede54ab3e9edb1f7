/* Large blocks of host memory. */
#include "os/memory.h"

#include <stdlib.h>

#include "os/windows/api.h"

void *os_allocate(size_t size) {
    if (size < OS_MAPPED_SIZE)
        return calloc(1, size > 0 ? size : 1);
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void os_free(void *memory, size_t size) {
    if (size < OS_MAPPED_SIZE)
        free(memory);
    else
        VirtualFree(memory, 0, MEM_RELEASE);
}
