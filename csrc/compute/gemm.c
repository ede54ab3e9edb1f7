/* Matrix products by CLBlast, which is opened when the first one is asked for. */
#include "compute/buffer.h"

#include <CL/cl_half.h>
#include <limits.h>

#include "compute/queue.h"
#include "os/library.h"

#define MISSING "matmul needs CLBlast, " OS_CLBLAST_SOURCE ": "

/* From CLBlast's C interface, so that building needs none of its files. */
enum { ROW_MAJOR = 101, NOT_TRANSPOSED = 111, OWN_STATUSES_BELOW = -1000 };
#define GEMM(real)                                                                                           \
    int (*)(int, int, int, size_t, size_t, size_t, real, cl_mem, size_t, size_t, cl_mem, size_t, size_t,     \
            real, cl_mem, size_t, size_t, cl_command_queue *, cl_event *)
typedef int scratch_size_function(int, int, int, size_t, size_t, size_t, size_t, size_t, size_t, size_t,
                                  size_t, size_t, cl_command_queue *, size_t *);

static const struct routine {
    const char *multiply, *scratch_size;
} routines[] = {
    [HALF] = {"CLBlastHgemm", "CLBlastHGemmTempBufferSize"},
    [FLOAT] = {"CLBlastSgemm", "CLBlastSGemmTempBufferSize"},
    [DOUBLE] = {"CLBlastDgemm", "CLBlastDGemmTempBufferSize"},
};

typedef struct product {
    element_type element;
    cl_command_queue queue;
    cl_mem a, b, c;
    size_t m, n, k;
} product;

/* The library stays open for good, so opening it again only finds it. */
static void *find_function(lua_State *L, const char *name) {
    char reason[512];
    void *library = os_open_library(OS_CLBLAST_NAME, reason, sizeof reason);
    if (library == NULL)
        fail(L, MISSING "%s", reason);
    void *function = os_symbol(library, name);
    if (function == NULL)
        fail(L, MISSING "this " OS_CLBLAST_NAME " has no %s", name);
    return function;
}

static void check_own_status(lua_State *L, const char *call, int status) {
    if (status < OWN_STATUSES_BELOW)
        fail(L, "%s: CLBlast cannot multiply on this device (its status %d)", call, status);
    check_status(L, call, status);
}

/* Large matrices are padded into scratch memory by commands of their own; for small ones this is 0. */
static size_t count_scratch(lua_State *L, product *self) {
    const char *name = routines[self->element.scalar].scratch_size;
    scratch_size_function *ask = (scratch_size_function *)find_function(L, name);
    size_t bytes = 0;
    check_own_status(L, name,
                     ask(ROW_MAJOR, NOT_TRANSPOSED, NOT_TRANSPOSED, self->m, self->n, self->k, 0, self->k, 0,
                         self->n, 0, self->n, &self->queue, &bytes));
    return bytes / self->element.size;
}

static int multiply(void *function, product *self, cl_event *id) {
#define MULTIPLY(real, one)                                                                                  \
    ((GEMM(real))function)(ROW_MAJOR, NOT_TRANSPOSED, NOT_TRANSPOSED, self->m, self->n, self->k, one,        \
                           self->a, 0, self->k, self->b, 0, self->n, 0, self->c, 0, self->n, &self->queue,   \
                           id)
    if (self->element.scalar == HALF)
        return MULTIPLY(cl_half, cl_half_from_float(1, CL_HALF_RTE));
    return self->element.scalar == FLOAT ? MULTIPLY(cl_float, 1) : MULTIPLY(cl_double, 1);
}

static product check_product(lua_State *L, const command *call) {
    const memory *c = check_in_context(L, 4, &buffer_type, call->context);
    if (c->element.scalar < HALF || c->element.scalar > DOUBLE)
        fail(L, "the matrices must hold a floating type");
    return (product){.element = c->element,
                     .queue = call->queue->base.id,
                     .a = check_memory(L, 2, call->context)->base.id,
                     .b = check_memory(L, 3, call->context)->base.id,
                     .c = c->base.id,
                     .m = check_size(L, 5, "m"),
                     .n = check_size(L, 6, "n"),
                     .k = check_size(L, 7, "k")};
}

/* gemm(queue, a, b, c, m, n, k): c = a b */
static int core_gemm(lua_State *L) {
    command call;
    command_begin(L, &call, 0, false);
    product self = check_product(L, &call);
    size_t scratch = count_scratch(L, &self);
    if (scratch > INT_MAX)
        fail(L, "the matrices are too large for CLBlast: padded, they have more than %d elements", INT_MAX);
    /* The module must hold a blocked command's event (see blocker.h), and cannot reach those of the padding.
     */
    if (scratch > 0 && is_blocked(&call.context->flight))
        fail(L, "this matmul cannot be queued while a command waits for a user event: set that first");
    const char *name = routines[self.element.scalar].multiply;
    library_cache_watch((int (*)(void))find_function(L, "CLBlastClearCache"));
    call.context->is_in_library_cache = true;
    check_own_status(L, name, multiply(find_function(L, name), &self, call.needs_id ? &call.id : NULL));
    command_end(L, &call, name, CL_SUCCESS, NULL);
    return 0;
}

void open_gemm(lua_State *L) {
    lua_pushcfunction(L, core_gemm);
    lua_setfield(L, -2, "gemm");
}
