/* Making images and samplers. The Lua side has checked the context's version, and that the data fits. */
#include "compute/image.h"

/* Not every driver retains a sampler for the kernels in flight. */
static void sampler_destroy(handle *base) {
    finish_queues(&context_of(base)->flight);
    opencl.clReleaseSampler(base->id);
}

static cl_int sampler_info(handle *base, cl_uint code, size_t size, void *value, size_t *size_out) {
    return opencl.clGetSamplerInfo(base->id, code, size, value, size_out);
}

const handle_type sampler_type = {.name = "sampler",
                                  .size = sizeof(handle),
                                  .linger = linger_while_blocked,
                                  .destroy = sampler_destroy,
                                  .info = sampler_info};

const char *image_kind_name(cl_mem_object_type kind) {
    switch (kind) {
    case CL_MEM_OBJECT_IMAGE1D:
        return "1D";
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
        return "1D buffer";
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
        return "1D array";
    case CL_MEM_OBJECT_IMAGE2D:
        return "2D";
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
        return "2D array";
    default:
        return "3D";
    }
}

static cl_image_format check_format(lua_State *L, int index) {
    return (cl_image_format){check_code(L, index, "the order"), check_code(L, index + 1, "the channel type")};
}

/* An array's layers are the last of its sides. */
static cl_image_desc shape_of(cl_mem_object_type kind, size_t width, size_t height, size_t depth) {
    cl_image_desc shape = {.image_type = kind, .image_width = width};
    if (kind == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        shape.image_array_size = height;
    if (kind == CL_MEM_OBJECT_IMAGE2D_ARRAY) {
        shape.image_height = height;
        shape.image_array_size = depth;
    }
    return shape;
}

/* createImage(context, type, bytes, flags, array | nil, order, channelType, kind, width, height, depth) ->
 * image */
static int core_create_image(lua_State *L) {
    lua_settop(L, 11);
    void *host;
    memory *self = begin_memory(L, &image_type, &host);
    cl_context owner = self->context->base.id;
    cl_image_format format = check_format(L, 6);
    self->image_kind = check_code(L, 8, "the kind");
    size_t width = check_size(L, 9, "the width"), height = check_size(L, 10, "the height");
    size_t depth = check_size(L, 11, "the depth");
    cl_mem id;
    /* The first two calls, unlike clCreateImage, are in every version of OpenCL. */
    if (self->image_kind == CL_MEM_OBJECT_IMAGE2D) {
        id = CL_CREATE(L, clCreateImage2D, owner, self->flags, &format, width, height, 0, host);
    } else if (self->image_kind == CL_MEM_OBJECT_IMAGE3D) {
        id = CL_CREATE(L, clCreateImage3D, owner, self->flags, &format, width, height, depth, 0, 0, host);
    } else {
        cl_image_desc shape = shape_of(self->image_kind, width, height, depth);
        id = CL_CREATE(L, clCreateImage, owner, self->flags, &format, &shape, host);
    }
    return end_memory(L, self, id);
}

/* viewAsImage(buffer, type, flags, order, channelType, width, isUnretained) -> a 1D image over the buffer's
 * memory */
static int core_view_as_image(lua_State *L) {
    lua_settop(L, 7);
    memory *self = handle_new(L, &image_type, 1);
    memory *source = handle_check(L, 1, &buffer_type);
    self->context = source->context;
    self->element = element_check(L, 2);
    self->flags = check_size(L, 3, "the flags");
    self->image_kind = CL_MEM_OBJECT_IMAGE1D_BUFFER;
    self->is_unretained = lua_toboolean(L, 7);
    cl_image_format format = check_format(L, 4);
    cl_image_desc shape = shape_of(self->image_kind, check_size(L, 6, "the width"), 1, 1);
    shape.buffer = source->base.id;
    cl_mem id = CL_CREATE(L, clCreateImage, self->context->base.id, self->flags, &format, &shape, NULL);
    handle_open(&self->base, id, &source->base, 0);
    return 1;
}

/* imageFormats(context, flags, kind) -> packed cl_image_format structs */
static int core_image_formats(lua_State *L) {
    cl_mem_flags flags = check_size(L, 2, "the flags");
    cl_mem_object_type kind = check_code(L, 3, "the kind");
    cl_uint count = 0;
    CL_CHECK(L, clGetSupportedImageFormats, check_context(L, 1)->base.id, flags, kind, 0, NULL, &count);
    cl_image_format *formats = lua_newuserdatauv(L, count * sizeof *formats, 0);
    if (count > 0)
        CL_CHECK(L, clGetSupportedImageFormats, check_context(L, 1)->base.id, flags, kind, count, formats,
                 NULL);
    lua_pushlstring(L, (const char *)formats, count * sizeof *formats);
    return 1;
}

/* createSampler(context, normalized, addressing, filtering) -> sampler */
static int core_create_sampler(lua_State *L) {
    handle *self = handle_new(L, &sampler_type, 1);
    context *owner = check_context(L, 1);
    cl_sampler id = CL_CREATE(L, clCreateSampler, owner->base.id, lua_toboolean(L, 2),
                              check_code(L, 3, "the addressing"), check_code(L, 4, "the filtering"));
    handle_open(self, id, &owner->base, 0);
    return 1;
}

void open_image(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"createImage", core_create_image},
        {"viewAsImage", core_view_as_image},
        {"imageFormats", core_image_formats},
        {"createSampler", core_create_sampler},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    handle_register(L, &image_type, NULL, NULL);
    handle_register(L, &sampler_type, NULL, NULL);
}
