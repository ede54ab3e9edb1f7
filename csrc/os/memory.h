/* Large blocks of host memory. */
#ifndef CLINFO_OS_MEMORY_H
#define CLINFO_OS_MEMORY_H

#include <stddef.h>

/* Zeroed, page-aligned if large; free it with the same size. */
void *os_allocate(size_t size);
void os_free(void *memory, size_t size);

#endif
