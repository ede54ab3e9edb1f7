/* Copying host memory, on several threads if there is much of it. */
#ifndef CLINFO_COPY_H
#define CLINFO_COPY_H

#include <stddef.h>

/* Like memmove. */
void copy_memory(void *target, const void *source, size_t size);

#endif
