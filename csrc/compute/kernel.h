/* Kernels, with the signature and limits that are cached when one is made. */
#ifndef CLINFO_KERNEL_H
#define CLINFO_KERNEL_H

#include "compute/context.h"
#include "compute/layout.h"
#include "os/attributes.h"

/* Of a kernel, a parameter or a type, as the driver gives it. */
#define LONGEST_NAME 1024

typedef enum {
    TAKES_BUFFER,
    TAKES_LOCAL,
    TAKES_VALUE,
    TAKES_STRUCT, /* its type stays unknown until a value shows which members are wanted */
    TAKES_IMAGE,
    TAKES_MULTISAMPLE, /* an image that only OpenGL can make */
    TAKES_SAMPLER,
    TAKES_PIPE,
    TAKES_HIDDEN,     /* a value, an image, a sampler or a pipe: the driver does not say which */
    TAKES_UNSUPPORTED /* a device-side queue */
} parameter_kind;

typedef struct parameter {
    parameter_kind kind;
    element_type element; /* of the value or the pointee; unknown for void, or if the compiler did not tell */
    bool is_alias;        /* the type is behind a typedef, an enum or an array */
    char *scratch;        /* room for a struct */
    cl_mem_object_type image_kind; /* 0 if not known */
    bool wants_depth;              /* image2d_depth_t or image2d_array_depth_t */
    size_t struct_size;            /* as the driver counts it; 0 until the struct is first set */
    size_t alignment; /* of a struct that it points to; 0 until a slice of a shared array needs it */
    cl_kernel_arg_access_qualifier access;

    /* What the driver has now, so that an argument that stays the same is not set again. */
    bool is_set;
    const reference *userdata; /* of the bound object, which the kernel's notes keep alive */
    size_t size;               /* of the value or the local memory */
    char value[16];            /* or a shared array's address */
    char *large_value;         /* instead, if the value is larger */
    bool is_stuck;             /* the driver has had a shared array for it, and takes nothing else since */

    char name[64], type_name[64]; /* empty if hidden */
} parameter;

static inline const char *value_of(const parameter *self) {
    return self->size <= sizeof self->value ? self->value : self->large_value;
}

/* For one device of the context. */
typedef struct kernel_limits {
    bool is_built;
    size_t group_size;
    size_t required_sizes[3];
    cl_ulong local_memory;
} kernel_limits;

/* Its notes hold the bound objects by position, then its name, then its indirect arrays. */
typedef struct kernel {
    handle base;
    context *context;
    char name[96];
    cl_uint parameter_count;
    parameter *parameters;
    cl_ulong local_argument_bytes; /* the sum of the sizes of the TAKES_LOCAL parameters */
    kernel_limits *limits;
    bool may_reach_shared; /* see reachable.h */
    cl_uint indirect_count;
} kernel;

extern const handle_type kernel_type;

static inline kernel *check_kernel(lua_State *L, int index) {
    return handle_check(L, index, &kernel_type);
}

/* As check_member, for a device that the kernel's program was built for. */
cl_uint check_built_member(lua_State *L, int index, const kernel *self);

/* Checks, converts and sets the value at stack index `value`. `notes` is the stack index of the kernel's
 * notes. False means that the compiler must first be asked about a struct: call learn_structs, and start
 * again. */
bool argument_set(lua_State *L, kernel *self, cl_uint offset, int value, int notes);

/* Has the Lua side learn the struct members that `count` values name, or raise. They start at stack index
 * `first`, and are for the parameters from `offset` on of the kernel at `index`. It may run any Lua code. */
void learn_structs(lua_State *L, int index, cl_uint offset, int first, int count);

/* Raises "kernel 'saxpy', argument 2 (global float* x): ...". */
_Noreturn void fail_argument(lua_State *L, const kernel *self, cl_uint offset, const char *format, ...)
    OS_PRINTF(4, 5);

#endif
