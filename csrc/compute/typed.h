/* Kernel arguments that carry their own type: what cl.scalar and cl.localMemory make, and cl.null. */
#ifndef CLINFO_COMPUTE_TYPED_H
#define CLINFO_COMPUTE_TYPED_H

#include "base/object.h"
#include "compute/layout.h"

typedef struct typed_argument {
    handle base;
    element_type element; /* unknown for local memory that was given in bytes */
    size_t size;
    char value[LARGEST_ELEMENT];
} typed_argument;

extern const handle_type scalar_type, local_type, null_type;

#endif
