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
    stretch_work work;
    const void *context;
    size_t start, size;
    os_thread *thread;
    int code;
} share;

static int copy_threads(void) {
    int processors = os_processor_count();
    return processors < MOST_THREADS ? processors : MOST_THREADS;
}

static void *do_share(void *argument) {
    share *self = argument;
    self->code = self->work(self->context, self->start, self->size);
    return NULL;
}

int share_out(stretch_work work, const void *context, size_t size) {
    if (size < MOST_THREADS * LEAST_SHARE)
        return work(context, 0, size);
    share shares[MOST_THREADS];
    size_t count = (size_t)copy_threads();
    for (size_t i = 0; i < count; i++) {
        size_t start = size / count * i;
        shares[i] = (share){work, context, start, i + 1 < count ? size / count : size - start, NULL, 0};
        if (i + 1 == count || (shares[i].thread = os_thread_start(do_share, &shares[i])) == NULL)
            do_share(&shares[i]);
    }
    int code = 0;
    for (size_t i = 0; i < count; i++) {
        if (shares[i].thread != NULL)
            os_thread_join(shares[i].thread);
        code = code != 0 ? code : shares[i].code;
    }
    return code;
}

typedef struct copy {
    char *target;
    const char *source;
} copy;

static int copy_stretch(const void *context, size_t start, size_t size) {
    const copy *self = context;
    memcpy(self->target + start, self->source + start, size);
    return 0;
}

void copy_memory(void *target, const void *source, size_t size) {
    uintptr_t to = (uintptr_t)target, from = (uintptr_t)source;
    if ((to > from ? to - from : from - to) < size)
        memmove(target, source, size);
    else
        share_out(copy_stretch, &(copy){target, source}, size);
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
