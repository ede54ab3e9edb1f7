/* Buffers, sub-buffers and pipes, and the device memory under them and under images. */
#include "fake.h"

/* New memory starts with junk, but only so much of it, so that large buffers cost no pages. */
enum { JUNK = 0xA5, JUNK_SIZE = 1 << 16 };

static cl_ulong bytes_in_use;

static void destroy_memory(void *self) {
    cl_mem memory = self;
    while (memory->mappings) {
        struct mapping *mapping = memory->mappings;
        memory->mappings = mapping->next;
        free(mapping->copy);
        free(mapping);
    }
    if (memory->owns_bytes) {
        bytes_in_use -= memory->size;
        free(memory->bytes);
    }
}

cl_mem make_memory(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error) {
    const struct section *section = context->base.section;
    cl_mem_flags access = flags & (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    bool uses_host = flags & CL_MEM_USE_HOST_PTR;
    if ((access & (access - 1)) || (uses_host && (flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR))))
        return REFUSE(CL_INVALID_VALUE);
    if (!host != !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)))
        return REFUSE(CL_INVALID_HOST_PTR);
    if (size == 0 || size > number_answer(section, CL_DEVICE_MAX_MEM_ALLOC_SIZE, INT32_MAX))
        return REFUSE(CL_INVALID_BUFFER_SIZE);
    if (!uses_host && bytes_in_use + size > number_answer(section, CL_DEVICE_GLOBAL_MEM_SIZE, INT32_MAX))
        return REFUSE(CL_MEM_OBJECT_ALLOCATION_FAILURE);
    cl_mem memory = make_object(MEMORY, sizeof *memory, context, destroy_memory);
    memory->type = CL_MEM_OBJECT_BUFFER;
    memory->flags = flags;
    memory->size = size;
    memory->owns_bytes = !uses_host;
    memory->bytes = uses_host ? host : allocate(size);
    if (!uses_host) {
        bytes_in_use += size;
        if (host)
            memcpy(memory->bytes, host, size);
        else
            memset(memory->bytes, JUNK, size < JUNK_SIZE ? size : JUNK_SIZE);
    }
    return MADE(memory);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error) {
    ENTER_MAKER("clCreateBuffer", context, CONTEXT);
    return make_memory(context, flags, size, host, error);
}

static cl_mem create_pipe(cl_context context, cl_mem_flags flags, cl_uint packet_size, cl_uint packets,
                          const cl_pipe_properties *properties, cl_int *error) {
    ENTER_MAKER("clCreatePipe", context, CONTEXT);
    require_version(context, 20);
    if (properties || (flags & ~(cl_mem_flags)(CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS)))
        return REFUSE(CL_INVALID_VALUE);
    if (!fits(0, packet_size, number_answer(context->base.section, CL_DEVICE_PIPE_MAX_PACKET_SIZE, 0)))
        return REFUSE(CL_INVALID_PIPE_SIZE);
    cl_mem pipe = make_memory(context, flags, (size_t)packet_size * packets, NULL, error);
    if (pipe)
        pipe->type = CL_MEM_OBJECT_PIPE;
    return pipe;
}

cl_mem make_view(cl_mem buffer, cl_mem_flags flags, size_t offset, size_t size) {
    cl_mem part = make_object(MEMORY, sizeof *part, buffer, destroy_memory);
    part->type = CL_MEM_OBJECT_BUFFER;
    part->flags = flags | (buffer->flags & CL_MEM_USE_HOST_PTR);
    part->bytes = buffer->bytes + offset;
    part->offset = offset;
    part->size = size;
    return part;
}

static cl_mem create_sub_buffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *info, cl_int *error) {
    ENTER_MAKER("clCreateSubBuffer", buffer, MEMORY);
    require_version(buffer, 11);
    const cl_buffer_region *region = info;
    if (buffer->type != CL_MEM_OBJECT_BUFFER || buffer->base.parent->kind == MEMORY)
        return REFUSE(CL_INVALID_MEM_OBJECT);
    if (type != CL_BUFFER_CREATE_TYPE_REGION || !region || !fits(region->origin, region->size, buffer->size))
        return REFUSE(CL_INVALID_VALUE);
    if (region->origin * 8 % number_answer(buffer->base.section, CL_DEVICE_MEM_BASE_ADDR_ALIGN, 8))
        return REFUSE(CL_MISALIGNED_SUB_BUFFER_OFFSET);
    return MADE(make_view(buffer, flags, region->origin, region->size));
}

static cl_uint count_mappings(cl_mem memory) {
    cl_uint count = 0;
    for (const struct mapping *mapping = memory->mappings; mapping; mapping = mapping->next)
        count++;
    return count;
}

static cl_int get_memory_info(cl_mem memory, QUERY_PARAMETERS) {
    ENTER_QUERY("clGetMemObjectInfo", memory, MEMORY);
    switch (query) {
    case CL_MEM_TYPE:
        return REPLY(cl_mem_object_type, memory->type);
    case CL_MEM_FLAGS:
        return REPLY(cl_mem_flags, memory->flags);
    case CL_MEM_SIZE:
        return REPLY(size_t, memory->size);
    case CL_MEM_OFFSET:
        return REPLY(size_t, memory->offset);
    case CL_MEM_HOST_PTR:
        return REPLY(void *, memory->flags &CL_MEM_USE_HOST_PTR ? memory->bytes : NULL);
    case CL_MEM_MAP_COUNT:
        return REPLY(cl_uint, count_mappings(memory));
    case CL_MEM_REFERENCE_COUNT:
        return REPLY(cl_uint, memory->base.retains);
    case CL_MEM_CONTEXT:
        return REPLY(cl_context, memory->base.context);
    case CL_MEM_ASSOCIATED_MEMOBJECT:
        return REPLY(void *, memory->base.parent->kind == MEMORY ? memory->base.parent : NULL);
    default:
        return CL_INVALID_VALUE;
    }
}

COUNTING_CALLS(MemObject, cl_mem, MEMORY)

void install_buffers(void) {
    dispatch.clCreateBuffer = create_buffer;
    dispatch.clCreateSubBuffer = create_sub_buffer;
    dispatch.clCreatePipe = create_pipe;
    dispatch.clGetMemObjectInfo = get_memory_info;
    dispatch.clRetainMemObject = retain_handle;
    dispatch.clReleaseMemObject = release_handle;
}
