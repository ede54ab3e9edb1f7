/* Buffers, and what images and pipes share with them. */
#ifndef CLINFO_BUFFER_H
#define CLINFO_BUFFER_H

#include "compute/context.h"
#include "compute/layout.h"

/* A sub-buffer, or a buffer seen as another type or as an image, is a child of the one it was made from. */
typedef struct memory {
    handle base;
    context *context;
    element_type element;
    handle *host_memory;           /* held; the array that is its storage, if any */
    cl_mem_object_type image_kind; /* 0 for a buffer */
    cl_mem_flags flags;
    bool is_unretained; /* the driver does not keep it, or its storage, for the commands in flight */
    bool is_pooled;     /* its memory goes to the context's pool */
} memory;

extern const handle_type buffer_type, image_type, pipe_type;

/* A buffer or an image of `owner`. */
memory *check_memory(lua_State *L, int index, const context *owner);

/* Pushes a new buffer, image or pipe, from the arguments (context, type, bytes, flags, array | nil). */
memory *begin_memory(lua_State *L, const handle_type *type, void **host);

/* Opens it with what the driver made, and returns the number of results. */
int end_memory(lua_State *L, memory *self, cl_mem id);

#endif
