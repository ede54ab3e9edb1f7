/* Kernels, with the signature and limits that are cached when one is made. */
#include "compute/kernel.h"

#include <stdlib.h>

#include "compute/program.h"

/* No device takes more: each argument needs a byte of CL_DEVICE_MAX_PARAMETER_SIZE at least. */
#define MOST_PARAMETERS 65536

static void kernel_destroy(handle *base) {
    opencl.clReleaseKernel(base->id);
}

static void kernel_forget(handle *base) {
    kernel *self = (kernel *)base;
    for (cl_uint i = 0; i < self->parameter_count; i++) {
        free(self->parameters[i].scratch);
        free(self->parameters[i].large_value);
    }
    free(self->parameters);
    free(self->limits);
}

static cl_int kernel_info(handle *base, cl_uint code, size_t size, void *value, size_t *size_out) {
    return opencl.clGetKernelInfo(base->id, code, size, value, size_out);
}

const handle_type kernel_type = {.name = "kernel",
                                 .size = sizeof(kernel),
                                 .linger = linger_unless_retained,
                                 .destroy = kernel_destroy,
                                 .forget = kernel_forget,
                                 .info = kernel_info};

/* This comes before any argument is set, while CL_KERNEL_LOCAL_MEM_SIZE is the kernel's own share. */
static kernel_limits read_limits(const kernel *self, const member *target) {
    kernel_limits limits = {.is_built = true};
#define ASK(code, field)                                                                                     \
    opencl.clGetKernelWorkGroupInfo(self->base.id, target->device->id, code, sizeof(field), &(field), NULL)
    ASK(CL_KERNEL_WORK_GROUP_SIZE, limits.group_size);
    ASK(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, limits.required_sizes);
    ASK(CL_KERNEL_LOCAL_MEM_SIZE, limits.local_memory);
    if (self->context->doubles_local_memory)
        limits.local_memory /= 2;
    if (limits.group_size == 0)
        limits.group_size = SIZE_MAX;
    return limits;
}

/* describeKernel(kernel, name, builtFor) -> the number of parameters; each must then be given to
 * describeParameter */
static int core_describe_kernel(lua_State *L) {
    kernel *self = check_kernel(L, 1);
    if (self->parameters != NULL)
        fail(L, "the kernel is already described");
    snprintf(self->name, sizeof self->name, "%s", check_string(L, 2, "the name", NULL));
    cl_uint count = 0;
    CL_CHECK(L, clGetKernelInfo, self->base.id, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    if (count > MOST_PARAMETERS)
        fail(L, "the driver says that kernel '%s' has %u arguments", self->name, count);
    self->parameters = calloc(count + 1, sizeof *self->parameters);
    self->limits = calloc(self->context->member_count, sizeof *self->limits);
    if (self->parameters == NULL || self->limits == NULL)
        fail(L, "not enough memory");
    for (lua_Integer i = 1; lua_rawgeti(L, 3, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        cl_uint place = check_member(L, -1, self->context);
        self->limits[place] = read_limits(self, &self->context->members[place]);
    }
    self->parameter_count = count;
    lua_pushinteger(L, count);
    return 1;
}

static void open_kernel_handle(kernel *self, cl_kernel id, handle *program) {
    self->context = context_of(program);
    handle_open(&self->base, id, program, 0);
}

/* createKernel(program, name) -> kernel */
static int core_create_kernel(lua_State *L) {
    const char *name = check_string(L, 2, "the name", NULL);
    kernel *self = handle_new(L, &kernel_type, 1);
    handle *program = handle_check(L, 1, &program_type);
    open_kernel_handle(self, CL_CREATE(L, clCreateKernel, program->id, name), program);
    return 1;
}

/* substituteKernel(kernel, program, name): the handle stands from now on for that other kernel of the driver
 */
static int core_substitute_kernel(lua_State *L) {
    const char *name = check_string(L, 3, "the name", NULL);
    kernel *self = check_kernel(L, 1);
    const handle *program = check_in_context(L, 2, &program_type, self->context);
    cl_kernel id = CL_CREATE(L, clCreateKernel, program->id, name);
    opencl.clReleaseKernel(self->base.id);
    self->base.id = id;
    return 0;
}

/* createKernels(program) -> list of kernels */
static int core_create_kernels(lua_State *L) {
    cl_uint count = 0;
    CL_CHECK(L, clCreateKernelsInProgram, ((handle *)handle_check(L, 1, &program_type))->id, 0, NULL, &count);
    cl_kernel *ids = lua_newuserdatauv(L, count * sizeof(cl_kernel), 0);
    kernel **kernels = handle_new_list(L, &kernel_type, count, 1);
    handle *program = handle_check(L, 1, &program_type);
    if (count > 0)
        CL_CHECK(L, clCreateKernelsInProgram, program->id, count, ids, NULL);
    for (cl_uint i = 0; i < count; i++)
        open_kernel_handle(kernels[i], ids[i], program);
    return 1;
}

cl_uint check_built_member(lua_State *L, int index, const kernel *self) {
    cl_uint place = check_member(L, index, self->context);
    if (!self->limits[place].is_built)
        fail(L, "the program of kernel '%s' was not built for this device", self->name);
    return place;
}

/* workGroupInfo(kernel, device, code, size) -> bytes. Some drivers answer a size probe with 0, so none is
 * made. */
static int core_work_group_info(lua_State *L) {
    kernel *self = check_kernel(L, 1);
    cl_uint place = check_built_member(L, 2, self);
    size_t answer[3] = {0}, size = check_size(L, 4, "the size");
    luaL_argcheck(L, size <= sizeof answer, 4, "too large");
    CL_CHECK(L, clGetKernelWorkGroupInfo, self->base.id, self->context->members[place].device->id,
             check_code(L, 3, "the query"), size, answer, NULL);
    lua_pushlstring(L, (const char *)answer, size);
    return 1;
}

/* alignPointer(kernel, position, bytes) -> whether the alignment was not known before */
static int core_align_pointer(lua_State *L) {
    kernel *self = check_kernel(L, 1);
    size_t offset = check_size(L, 2, "the position") - 1;
    luaL_argcheck(L, offset < self->parameter_count, 2, "no such parameter");
    lua_pushboolean(L, self->parameters[offset].alignment == 0);
    self->parameters[offset].alignment = check_size(L, 3, "the alignment");
    return 1;
}

/* Sets the value at index 3. */
static bool set_at_position(lua_State *L) {
    lua_settop(L, 3);
    kernel *self = check_kernel(L, 1);
    lua_Integer position = check_integer(L, 2, "the argument's position");
    if (position < 1 || position > self->parameter_count)
        fail(L, "kernel '%s' has no argument " LUA_INTEGER_FMT ": its positions are 1 to %u", self->name,
             position, self->parameter_count);
    lua_getiuservalue(L, 1, NOTES_SLOT);
    return argument_set(L, self, (cl_uint)position - 1, 3, 4);
}

/* kernel:setArg(position, value) -> kernel */
static int kernel_set_arg(lua_State *L) {
    while (!set_at_position(L))
        learn_structs(L, 1, (cl_uint)lua_tointeger(L, 2) - 1, 3, 1);
    lua_settop(L, 1);
    return 1;
}

void open_kernel(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"createKernel", core_create_kernel},
        {"createKernels", core_create_kernels},
        {"substituteKernel", core_substitute_kernel},
        {"describeKernel", core_describe_kernel},
        {"workGroupInfo", core_work_group_info},
        {"alignPointer", core_align_pointer},
        {NULL, NULL},
    };
    static const luaL_Reg methods[] = {{"setArg", kernel_set_arg}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    handle_register(L, &kernel_type, methods, NULL);
}
