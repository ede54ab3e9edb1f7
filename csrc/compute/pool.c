/* The memory of a context's dropped results and scratch. */
#include "compute/pool.h"

#include <string.h>

spare pool_take(pool *self, int place) {
    spare taken = self->spares[place];
    self->count--;
    self->bytes -= taken.bytes;
    memmove(&self->spares[place], &self->spares[place + 1], (self->count - (size_t)place) * sizeof taken);
    return taken;
}

static size_t release(spare unwanted) {
    opencl.clReleaseMemObject(unwanted.id);
    return unwanted.bytes;
}

size_t pool_keep(pool *self, spare given) {
    if (given.bytes > self->most_bytes)
        return release(given);
    size_t released = 0;
    while (self->count == MOST_SPARES || given.bytes > self->most_bytes - self->bytes)
        released += release(pool_take(self, 0));
    self->spares[self->count++] = given;
    self->bytes += given.bytes;
    return released;
}

int pool_find(const pool *self, size_t bytes) {
    int place = (int)self->count - 1;
    while (place >= 0 && (self->spares[place].bytes < bytes || self->spares[place].bytes - bytes > bytes / 8))
        place--;
    return place;
}

void pool_empty(pool *self) {
    while (self->count > 0)
        release(pool_take(self, 0));
}
