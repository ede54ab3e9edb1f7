/* Reading, writing, copying, filling and mapping. Each call takes (queue, events to wait for, ...), never
 * blocks, and returns its event. Offsets and sizes are in bytes or pixels, and the Lua side has checked that
 * they fit. */
#include "compute/array.h"
#include "compute/buffer.h"
#include "compute/queue.h"

/* An origin or a region, and for a place in linear memory its two pitches. */
typedef struct place {
    size_t at[3], row_pitch, slice_pitch;
} place;

static place check_place(lua_State *L, int index) {
    size_t numbers[5];
    luaL_checktype(L, index, LUA_TTABLE);
    for (int i = 0; i < 5; i++) {
        lua_rawgeti(L, index, i + 1);
        numbers[i] = optional_size(L, -1, "a coordinate", 0);
        lua_pop(L, 1);
    }
    return (place){{numbers[0], numbers[1], numbers[2]}, numbers[3], numbers[4]};
}

static command begin(lua_State *L, int argument_count) {
    lua_settop(L, argument_count);
    command self;
    command_begin(L, &self, 2, true);
    return self;
}

static cl_mem check_id(lua_State *L, int index, const command *self) {
    return check_memory(L, index, self->context)->base.id;
}

/* The array that is the host's end of a transfer. */
static array *lend_to_transfer(lua_State *L, int index) {
    array *host = check_array(L, index);
    if (host->shared != NULL)
        shared_lend_to_transfer(L, host->shared);
    return host;
}

static int end_use(const array *used, const command *self) {
    if (used->shared != NULL)
        shared_note_use(used->shared, self);
    return 1;
}

/* transfer(queue, after, isWrite, buffer, array, offset, bytes) */
static int core_transfer(lua_State *L) {
    command self = begin(L, 7);
    cl_mem buffer = check_id(L, 4, &self);
    array *host = lend_to_transfer(L, 5);
    size_t offset = check_size(L, 6, "the offset"), size = check_size(L, 7, "the size");
    if (lua_toboolean(L, 3))
        CL_ENQUEUE(L, self, &host->base, clEnqueueWriteBuffer, buffer, CL_FALSE, offset, size, host->base.id);
    else
        CL_ENQUEUE(L, self, &host->base, clEnqueueReadBuffer, buffer, CL_FALSE, offset, size, host->base.id);
    return end_use(host, &self);
}

/* transferRect(queue, after, isWrite, buffer, array, bufferPlace, hostPlace, region) */
static int core_transfer_rect(lua_State *L) {
    command self = begin(L, 8);
    cl_mem buffer = check_id(L, 4, &self);
    array *host = lend_to_transfer(L, 5);
    place in_buffer = check_place(L, 6), in_host = check_place(L, 7), region = check_place(L, 8);
#define RECT                                                                                                 \
    buffer, CL_FALSE, in_buffer.at, in_host.at, region.at, in_buffer.row_pitch, in_buffer.slice_pitch,       \
        in_host.row_pitch, in_host.slice_pitch, host->base.id
    if (lua_toboolean(L, 3))
        CL_ENQUEUE(L, self, &host->base, clEnqueueWriteBufferRect, RECT);
    else
        CL_ENQUEUE(L, self, &host->base, clEnqueueReadBufferRect, RECT);
    return end_use(host, &self);
}

/* transferImage(queue, after, isWrite, image, array, origin and host pitches, region) */
static int core_transfer_image(lua_State *L) {
    command self = begin(L, 7);
    cl_mem image = check_id(L, 4, &self);
    array *host = lend_to_transfer(L, 5);
    place origin = check_place(L, 6), region = check_place(L, 7);
#define PIXELS image, CL_FALSE, origin.at, region.at, origin.row_pitch, origin.slice_pitch, host->base.id
    if (lua_toboolean(L, 3))
        CL_ENQUEUE(L, self, &host->base, clEnqueueWriteImage, PIXELS);
    else
        CL_ENQUEUE(L, self, &host->base, clEnqueueReadImage, PIXELS);
    return end_use(host, &self);
}

/* copy(queue, after, source, target, sourcePlace, targetPlace, region), between buffers and images in any
 * pairing; between two buffers it is rectangular if the places have pitches */
static int core_copy(lua_State *L) {
    command self = begin(L, 7);
    cl_mem source = check_id(L, 3, &self), target = check_id(L, 4, &self);
    bool from_image = handle_type_of(L, 3) == &image_type, to_image = handle_type_of(L, 4) == &image_type;
    place from = check_place(L, 5), to = check_place(L, 6), region = check_place(L, 7);
    if (from_image && to_image)
        CL_ENQUEUE(L, self, NULL, clEnqueueCopyImage, source, target, from.at, to.at, region.at);
    else if (from_image)
        CL_ENQUEUE(L, self, NULL, clEnqueueCopyImageToBuffer, source, target, from.at, region.at, to.at[0]);
    else if (to_image)
        CL_ENQUEUE(L, self, NULL, clEnqueueCopyBufferToImage, source, target, from.at[0], to.at, region.at);
    else if (from.row_pitch == 0)
        CL_ENQUEUE(L, self, NULL, clEnqueueCopyBuffer, source, target, from.at[0], to.at[0], region.at[0]);
    else
        CL_ENQUEUE(L, self, NULL, clEnqueueCopyBufferRect, source, target, from.at, to.at, region.at,
                   from.row_pitch, from.slice_pitch, to.row_pitch, to.slice_pitch);
    return 1;
}

/* fill(queue, after, buffer, pattern, offset, bytes) */
static int core_fill(lua_State *L) {
    command self = begin(L, 6);
    size_t pattern_size;
    const char *pattern = check_string(L, 4, "the pattern", &pattern_size);
    CL_ENQUEUE(L, self, NULL, clEnqueueFillBuffer, check_id(L, 3, &self), pattern, pattern_size,
               check_size(L, 5, "the offset"), check_size(L, 6, "the size"));
    return 1;
}

/* fillImage(queue, after, image, color, origin, region) */
static int core_fill_image(lua_State *L) {
    command self = begin(L, 6);
    place origin = check_place(L, 5), region = check_place(L, 6);
    CL_ENQUEUE(L, self, NULL, clEnqueueFillImage, check_id(L, 3, &self),
               check_string(L, 4, "the color", NULL), origin.at, region.at);
    return 1;
}

static array *lend_to_device(lua_State *L, int index, command *self) {
    array *used = check_shared_array(L, index, self->context);
    shared_lend_to_device(L, used->shared, self);
    return used;
}

static bool is_shared_with(const array *self, const command *user) {
    return self->shared != NULL && context_of(&self->base) == user->context;
}

/* copyShared(queue, after, source, target, bytes), where at least one of the arrays is shared */
static int core_copy_shared(lua_State *L) {
    command self = begin(L, 5);
    array *source = check_array(L, 3), *target = check_array(L, 4);
    int far = is_shared_with(source, &self) ? 3 : 4, other = far == 3 ? 4 : 3;
    lend_to_device(L, far, &self);
    array *near = is_shared_with(check_array(L, other), &self) ? lend_to_device(L, other, &self)
                                                               : lend_to_transfer(L, other);
    CL_ENQUEUE(L, self, &near->base, clEnqueueSVMMemcpy, CL_FALSE, target->base.id, source->base.id,
               check_size(L, 5, "the size"));
    end_use(source, &self);
    return end_use(target, &self);
}

/* fillShared(queue, after, array, pattern, bytes) */
static int core_fill_shared(lua_State *L) {
    command self = begin(L, 5);
    size_t pattern_size;
    const char *pattern = check_string(L, 4, "the pattern", &pattern_size);
    const array *target = lend_to_device(L, 3, &self);
    CL_ENQUEUE(L, self, NULL, clEnqueueSVMMemFill, target->base.id, pattern, pattern_size,
               check_size(L, 5, "the size"));
    return end_use(target, &self);
}

static void forget_mapping(array *self) {
    handle_drop(self->queue);
}

static void unmap(array *self) {
    lane *mapper = &((queue *)self->queue)->lane;
    cl_event id;
    if (self->count > 0 && opencl.clEnqueueUnmapMemObject(self->queue->id, self->base.parent->id,
                                                          self->base.id, 0, NULL, &id) == CL_SUCCESS) {
        lane_hold(mapper, id);
        opencl.clReleaseEvent(id);
    }
    mapper->has_passed_fence = true;
    lane_flush(mapper);
    forget_mapping(self);
}

static void unmap_and_release_buffer(array *self) {
    unmap(self);
    handle_release(self->base.parent);
}

/* map(queue, after, memory, flags, origin, region, type, ownsBuffer) -> event, array, rowPitch, slicePitch */
static int core_map(lua_State *L) {
    lua_settop(L, 8);
    array *mapped = handle_new(L, &array_type, 3);
    command self;
    command_begin(L, &self, 2, true);
    memory *source = check_memory(L, 3, self.context);
    cl_map_flags flags = check_size(L, 4, "the flags");
    place origin = check_place(L, 5), region = check_place(L, 6);
    mapped->element = element_check(L, 7);
    cl_int status = CL_SUCCESS;
    size_t row = 0, slice = 0, bytes = region.at[0];
    void *address = mapped; /* any will do for no elements, which OpenCL refuses to map */
    if (bytes == 0) {
        status = lane_mark(&self.queue->lane, COMMAND_EVENTS(self));
    } else if (source->image_kind == 0) {
        address = opencl.clEnqueueMapBuffer(self.queue->base.id, source->base.id, CL_FALSE, flags,
                                            origin.at[0], bytes, COMMAND_EVENTS(self), &status);
    } else {
        address = opencl.clEnqueueMapImage(self.queue->base.id, source->base.id, CL_FALSE, flags, origin.at,
                                           region.at, &row, &slice, COMMAND_EVENTS(self), &status);
        /* The layers of a 1D array count as rows, but it is the slice pitch that leads from one to the next.
         */
        if (source->image_kind == CL_MEM_OBJECT_IMAGE1D_ARRAY)
            row = slice;
        bytes = (region.at[2] - 1) * slice + (region.at[1] - 1) * row + region.at[0] * source->element.size;
    }
    command_end(L, &self, source->image_kind == 0 ? "clEnqueueMapBuffer" : "clEnqueueMapImage", status, NULL);
    mapped->count = bytes / mapped->element.size;
    mapped->queue = &self.queue->base;
    mapped->give_back = lua_toboolean(L, 8) ? unmap_and_release_buffer : unmap;
    handle_hold(mapped->queue);
    handle_open(&mapped->base, address, &source->base, 0);
    lua_pushvalue(L, 9);
    lua_pushinteger(L, (lua_Integer)row);
    lua_pushinteger(L, (lua_Integer)slice);
    return 4;
}

/* Whether anything but the script and its slices holds the array. */
static bool is_in_use(const handle *self) {
    size_t own_holds = 1;
    for (const handle *slice = self->children; slice != NULL; slice = slice->next)
        own_holds += slice->holds == 1;
    return self->holds > own_holds;
}

/* unmap(queue, after, memory, array); the array is released */
static int core_unmap(lua_State *L) {
    command self = begin(L, 4);
    memory *source = check_memory(L, 3, self.context);
    array *mapped = check_array(L, 4);
    /* Such an image may have been mapped through its buffer. */
    if (source->image_kind == CL_MEM_OBJECT_IMAGE1D_BUFFER && mapped->base.parent == source->base.parent)
        source = (memory *)source->base.parent;
    if (mapped->base.parent != &source->base || mapped->give_back != unmap)
        fail(L, "the array is not a mapping of this %s", source->base.type->name);
    end_finished_transfers(&self.context->flight);
    if (is_in_use(&mapped->base))
        fail(L, "a transfer or a buffer still uses the mapped array: wait for it, or release it, before the "
                "unmap");
    if (mapped->count == 0)
        command_mark(L, &self);
    else
        CL_ENQUEUE(L, self, NULL, clEnqueueUnmapMemObject, source->base.id, mapped->base.id);
    mapped->give_back = forget_mapping;
    handle_release(&mapped->base);
    return 1;
}

void open_transfer(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"transfer", core_transfer},
        {"transferRect", core_transfer_rect},
        {"transferImage", core_transfer_image},
        {"copy", core_copy},
        {"fill", core_fill},
        {"fillImage", core_fill_image},
        {"copyShared", core_copy_shared},
        {"fillShared", core_fill_shared},
        {"map", core_map},
        {"unmap", core_unmap},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
