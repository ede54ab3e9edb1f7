/* Copying host memory, on several threads if there is much of it. */
#include "compute/copy.h"

#include <lauxlib.h>
#include <stdint.h>
#include <string.h>

#include "os/thread.h"

#define MOST_THREADS 4

/* Less than this is copied before a thread has started. */
#define LEAST_SHARE ((size_t)2 << 20)

typedef struct share {
    char *target;
    const char *source;
    size_t size;
    os_thread *thread;
} share;

static int copy_threads(void) {
    int processors = os_processor_count();
    return processors < MOST_THREADS ? processors : MOST_THREADS;
}

static void *copy_share(void *argument) {
    const share *self = argument;
    return memcpy(self->target, self->source, self->size);
}

void copy_memory(void *target, const void *source, size_t size) {
    uintptr_t to = (uintptr_t)target, from = (uintptr_t)source;
    if (size < MOST_THREADS * LEAST_SHARE || (to > from ? to - from : from - to) < size) {
        memmove(target, source, size);
        return;
    }
    share shares[MOST_THREADS];
    size_t count = (size_t)copy_threads();
    for (size_t i = 0; i < count; i++) {
        size_t start = size / count * i;
        shares[i] = (share){(char *)target + start, (const char *)source + start,
                            i + 1 < count ? size / count : size - start, NULL};
        if (i + 1 == count || (shares[i].thread = os_thread_start(copy_share, &shares[i])) == NULL)
            copy_share(&shares[i]);
    }
    for (size_t i = 0; i < count; i++)
        if (shares[i].thread != NULL)
            os_thread_join(shares[i].thread);
}

/* copyThreads() -> how many threads a large copy gets */
static int core_copy_threads(lua_State *L) {
    lua_pushinteger(L, copy_threads());
    return 1;
}

void open_copy(lua_State *L) {
    static const luaL_Reg functions[] = {{"copyThreads", core_copy_threads}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
