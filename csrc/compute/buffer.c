/* Buffers and pipes, and the life of the memory under them and under images. The Lua side has checked the
 * flags. */
#include "compute/buffer.h"

#include "base/collector.h"
#include "compute/array.h"
#include "compute/queue.h"

/* Releasing recurses through views. */
#define DEEPEST_VIEW 64

static bool memory_linger(handle *base) {
    return ((memory *)base)->is_unretained ? linger_while_blocked(base) : linger_unless_retained(base);
}

static void memory_destroy(handle *base) {
    memory *self = (memory *)base;
    if (self->is_unretained)
        finish_queues(&self->context->flight);
    size_t dropped = base->bytes;
    if (self->is_pooled)
        dropped = pool_keep(&self->context->pool, (spare){base->id, base->bytes});
    else
        opencl.clReleaseMemObject(base->id);
    self->context->flight.dropped_bytes += dropped;
    if (self->host_memory != NULL)
        handle_drop(self->host_memory);
}

static cl_int memory_info(handle *base, cl_uint code, size_t size, void *value, size_t *size_out) {
    if (base->type == &image_type && code >= CL_IMAGE_FORMAT && code <= CL_IMAGE_NUM_SAMPLES)
        return opencl.clGetImageInfo(base->id, code, size, value, size_out);
    return opencl.clGetMemObjectInfo(base->id, code, size, value, size_out);
}

#define MEMORY_TYPE(type_name)                                                                               \
    {                                                                                                        \
        .name = (type_name), .size = sizeof(memory), .linger = memory_linger, .destroy = memory_destroy,     \
        .info = memory_info                                                                                  \
    }
const handle_type buffer_type = MEMORY_TYPE("buffer");
const handle_type image_type = MEMORY_TYPE("image");
const handle_type pipe_type = MEMORY_TYPE("pipe");

memory *check_memory(lua_State *L, int index, const context *owner) {
    return check_in_context(L, index, handle_type_of(L, index) == &image_type ? &image_type : &buffer_type,
                            owner);
}

memory *begin_memory(lua_State *L, const handle_type *type, void **host) {
    size_t bytes = check_size(L, 3, "the size");
    memory *self = handle_new(L, type, 1);
    handle_make_room(L, self->base.state, bytes);
    self->context = check_context(L, 1);
    free_waste(&self->context->flight);
    self->element = element_check(L, 2);
    self->flags = check_size(L, 4, "the flags");
    *host = NULL;
    if (!lua_isnil(L, 5)) {
        array *source = reach_array(L, 5);
        if (source->count * source->element.size < bytes)
            fail(L, "the array is smaller than the %s", type->name);
        *host = source->base.id;
    }
    return self;
}

int end_memory(lua_State *L, memory *self, cl_mem id) {
    handle_open(&self->base, id, &self->context->base, check_size(L, 3, "the size"));
    if (self->flags & CL_MEM_USE_HOST_PTR) {
        self->host_memory = &check_array(L, 5)->base;
        handle_hold(self->host_memory);
        self->is_unretained = true;
    }
    return 1;
}

static cl_mem create_storage(lua_State *L, const context *owner, cl_mem_flags flags, size_t bytes,
                             void *host) {
    if (owner->must_allocate_at_once && host == NULL)
        flags |= CL_MEM_ALLOC_HOST_PTR;
    return CL_CREATE(L, clCreateBuffer, owner->base.id, flags, bytes, host);
}

/* createBuffer(context, type, bytes, flags, array | nil) -> buffer */
static int core_create_buffer(lua_State *L) {
    lua_settop(L, 5);
    void *host;
    memory *self = begin_memory(L, &buffer_type, &host);
    return end_memory(L, self,
                      create_storage(L, self->context, self->flags, check_size(L, 3, "the size"), host));
}

/* createPipe(context, type, bytes, flags, nil, packetSize, packets) -> pipe */
static int core_create_pipe(lua_State *L) {
    lua_settop(L, 7);
    void *host;
    memory *self = begin_memory(L, &pipe_type, &host);
    return end_memory(L, self,
                      CL_CREATE(L, clCreatePipe, self->context->base.id, self->flags,
                                check_code(L, 6, "the packet size"), check_code(L, 7, "the packets"), NULL));
}

/* The place in the pool of a spare for the queue, or -1. Its commands follow its own use of one, but would
 * not follow another queue's. */
static int find_spare(lua_State *L, size_t bytes) {
    const context *owner = check_context(L, 1);
    const queue *user = check_in_context(L, 4, &queue_type, owner);
    int place = pool_find(&owner->pool, bytes);
    return place >= 0 && others_are_idle(&user->lane) ? place : -1;
}

/* pooledBuffer(context, type, bytes, queue, mostPooledBytes) -> a buffer of any contents, for the queue's
 * next commands */
static int core_pooled_buffer(lua_State *L) {
    lua_settop(L, 5);
    size_t bytes = check_size(L, 3, "the size");
    memory *self = handle_new(L, &buffer_type, 1);
    int place = find_spare(L, bytes);
    if (place < 0) {
        handle_make_room(L, self->base.state, bytes);
        place = find_spare(L, bytes);
    }
    context *owner = self->context = check_context(L, 1);
    self->element = element_check(L, 2);
    self->is_pooled = !owner->flight.is_shared;
    /* A share of the device's memory, which may be more than this process can address. */
    lua_Integer most = check_integer(L, 5, "the pool's size");
    if (owner->pool.most_bytes == 0)
        owner->pool.most_bytes = most < PTRDIFF_MAX ? (size_t)most : PTRDIFF_MAX;
    spare storage = {NULL, bytes};
    if (place >= 0) {
        storage = pool_take(&owner->pool, place);
    } else {
        free_waste(&owner->flight);
        storage.id = create_storage(L, owner, CL_MEM_READ_WRITE, bytes, NULL);
    }
    handle_open(&self->base, storage.id, &owner->base, storage.bytes);
    return 1;
}

/* emptyPool(context) -> the bytes that it held */
static int core_empty_pool(lua_State *L) {
    pool *spares = &check_context(L, 1)->pool;
    lua_pushinteger(L, (lua_Integer)spares->bytes);
    pool_empty(spares);
    return 1;
}

/* The buffer that owns the memory of `view`. */
static const handle *find_storage(lua_State *L, const handle *view) {
    for (int depth = 1; view->parent->type == &buffer_type; depth++, view = view->parent)
        if (depth == DEEPEST_VIEW)
            fail(L, "views of views may be nested %d deep", DEEPEST_VIEW);
    return view;
}

/* viewBuffer(buffer, type, [flags, offset in the storage, bytes]) -> a sub-buffer, or the buffer as another
 * type */
static int core_view_buffer(lua_State *L) {
    lua_settop(L, 5);
    memory *self = handle_new(L, &buffer_type, 1);
    memory *source = handle_check(L, 1, &buffer_type);
    cl_mem id = source->base.id, storage = find_storage(L, &source->base)->id;
    self->context = source->context;
    self->element = element_check(L, 2);
    /* OpenCL has no empty sub-buffer, so one of those names its parent's memory. */
    if (lua_isnil(L, 3) || check_size(L, 5, "the size") == 0) {
        CL_CHECK(L, clRetainMemObject, id);
    } else {
        cl_buffer_region region = {check_size(L, 4, "the offset"), check_size(L, 5, "the size")};
        id = CL_CREATE(L, clCreateSubBuffer, storage, check_size(L, 3, "the flags"),
                       CL_BUFFER_CREATE_TYPE_REGION, &region);
    }
    handle_open(&self->base, id, &source->base, 0);
    return 1;
}

/* adoptBuffer(context, type, the host's cl_mem) -> buffer */
static int core_adopt_buffer(lua_State *L) {
    memory *self = handle_new(L, &buffer_type, 1);
    self->context = check_context(L, 1);
    self->element = element_check(L, 2);
    CL_CHECK(L, clRetainMemObject, lua_touserdata(L, 3));
    handle_open(&self->base, lua_touserdata(L, 3), &self->context->base, 0);
    return 1;
}

void open_buffer(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"createBuffer", core_create_buffer},
        {"pooledBuffer", core_pooled_buffer},
        {"emptyPool", core_empty_pool},
        {"viewBuffer", core_view_buffer},
        {"adoptBuffer", core_adopt_buffer},
        {"createPipe", core_create_pipe},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    handle_register(L, &buffer_type, NULL, NULL);
    handle_register(L, &pipe_type, NULL, NULL);
}
