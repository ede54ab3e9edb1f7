/* Buffers, images and samplers. */
#ifndef CLINFO_BUFFER_H
#define CLINFO_BUFFER_H

#include "compute/context.h"
#include "compute/layout.h"

/* A sub-buffer, or a buffer seen as another type, is a child of the buffer that it was made from. */
typedef struct memory {
    handle base;
    context *context;
    element_type element;
    handle *host_memory; /* held; the array that is its storage, if any */
    int dimensions;      /* of an image */
    cl_mem_flags flags;
    bool is_pooled; /* its memory goes to the context's pool */
} memory;

extern const handle_type buffer_type, image_type, sampler_type;

/* A buffer or an image of `owner`. */
memory *check_memory(lua_State *L, int index, const context *owner);

#endif
