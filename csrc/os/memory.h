/* Large blocks of host memory. */
#ifndef CLINFO_OS_MEMORY_H
#define CLINFO_OS_MEMORY_H

#include <stddef.h>

/* From this size on, host memory comes straight from the kernel: zeroed for free, and really returned. */
#define OS_MAPPED_SIZE ((size_t)1 << 20)

/* Zeroed, page-aligned if large; free it with the same size. */
void *os_allocate(size_t size);
void os_free(void *memory, size_t size);

#endif
