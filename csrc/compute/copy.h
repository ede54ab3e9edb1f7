/* Copying host memory, on several threads if there is much of it. */
#ifndef CLINFO_COPY_H
#define CLINFO_COPY_H

#include <stddef.h>

/* Does a stretch of some work on bytes, perhaps on another thread. It gives 0, or a code for its failure. */
typedef int (*stretch_work)(const void *context, size_t start, size_t size);

/* Does the work on `size` bytes in stretches, and gives the first code that is not 0. */
int share_out(stretch_work work, const void *context, size_t size);

/* Like memmove. */
void copy_memory(void *target, const void *source, size_t size);

#endif
