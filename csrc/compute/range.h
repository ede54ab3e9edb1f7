/* The limits on the sizes of a launch. The driver has the last word on most of them: what it reports is not
 * what it enforces (NVIDIA gives 256 as a kernel's largest group, and runs 1024). */
#ifndef CLINFO_COMPUTE_RANGE_H
#define CLINFO_COMPUTE_RANGE_H

#include "compute/kernel.h"

typedef struct sizes {
    cl_uint count; /* 0 for nil */
    size_t along[3];
} sizes;

typedef struct range {
    sizes global, local, offset;
} range;

/* Each of these raises on what a driver would crash on, or run wrongly. */
void range_check_group_count(lua_State *L, const kernel *target, const range *self);
void range_check_group_size(lua_State *L, const kernel *target, const member *device, const range *self);

/* Gives a range without a local size the one that the kernel requires, and raises on any other. */
void range_require_group(lua_State *L, const kernel *target, const size_t required[3], range *self);

/* After the driver has refused a launch: raises if the local size explains `status`, and else returns. */
void range_explain_refusal(lua_State *L, const kernel *target, cl_uint place, const range *self,
                           cl_int status);

#endif
