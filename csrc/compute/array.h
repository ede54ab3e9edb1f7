/* Typed arrays: host memory that transfers read and write. */
#ifndef CLINFO_ARRAY_H
#define CLINFO_ARRAY_H

#include "compute/layout.h"
#include "compute/shared.h"

/* The handle's id is the first element. A slice is a child of the array that has the memory. */
typedef struct array {
    handle base;
    element_type element;
    size_t count;
    bool is_slice;
    void (*give_back)(struct array *); /* NULL for memory that is someone else's */
    void *allocation;                  /* if it has memory of its own */
    handle *queue;                     /* held; what mapped it, if it is mapped */
    shared_memory *shared;             /* its ancestor, if it lies in shared virtual memory */
} array;

extern const handle_type array_type;

static inline array *check_array(lua_State *L, int index) {
    return handle_check(L, index, &array_type);
}

/* As check_array, for a caller that goes on to read or write the elements. It may wait. */
static inline array *reach_array(lua_State *L, int index) {
    array *self = check_array(L, index);
    if (self->shared != NULL)
        shared_reach(L, self->shared);
    return self;
}

/* A shared array of `owner`. */
array *check_shared_array(lua_State *L, int index, const context *owner);

#endif
