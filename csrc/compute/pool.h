/* The memory of a context's dropped results and scratch, kept for the next ones: a driver takes longer to
 * allocate than to run most kernels. */
#ifndef CLINFO_COMPUTE_POOL_H
#define CLINFO_COMPUTE_POOL_H

#include "base/dispatch.h"

#define MOST_SPARES 32

typedef struct spare {
    cl_mem id;
    size_t bytes;
} spare;

typedef struct pool {
    spare spares[MOST_SPARES]; /* the oldest first */
    size_t count;
    size_t bytes, most_bytes;
} pool;

/* Takes over `given`, and releases the oldest spares until the pool is within its bounds. Returns the bytes
 * that it released. */
size_t pool_keep(pool *self, spare given);

/* The place of the newest spare that holds `bytes` with little waste, or -1. */
int pool_find(const pool *self, size_t bytes);

spare pool_take(pool *self, int place);
void pool_empty(pool *self);

#endif
