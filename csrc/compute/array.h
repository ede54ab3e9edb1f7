/* Typed arrays: host memory that transfers read and write. */
#ifndef CLINFO_ARRAY_H
#define CLINFO_ARRAY_H

#include "base/object.h"
#include "compute/layout.h"

/* The handle's id is the first element. A slice is a child of the array that has the memory. */
typedef struct array {
    handle base;
    element_type element;
    size_t count;
    bool is_slice;
    void (*give_back)(struct array *); /* NULL for memory that is someone else's */
    void *allocation;                  /* if it has memory of its own */
    handle *queue;                     /* held; what mapped it, if it is mapped */
} array;

extern const handle_type array_type;

static inline array *check_array(lua_State *L, int index) {
    return handle_check(L, index, &array_type);
}

#endif
