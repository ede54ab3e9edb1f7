/* A kernel's sub-groups. The Lua side has checked that the device has them. */
#include "compute/kernel.h"

typedef __typeof__(clGetKernelSubGroupInfo) sub_group_call;

/* Before OpenCL 2.1 the call belongs to an extension. */
static sub_group_call *find_extension_call(lua_State *L, cl_device_id device) {
    cl_platform_id platform;
    CL_CHECK(L, clGetDeviceInfo, device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    void *address = opencl.clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSubGroupInfoKHR");
    if (address == NULL)
        fail(L, "the driver has no clGetKernelSubGroupInfoKHR, which its sub-group extension promises");
    return (sub_group_call *)address;
}

/* subGroupInfo(kernel, device, code, sizes, count, has2_1) -> that many sizes */
static int core_sub_group_info(lua_State *L) {
    kernel *self = check_kernel(L, 1);
    cl_device_id device = self->context->members[check_built_member(L, 2, self)].device->id;
    size_t input[3], answer[3] = {0}, input_count = (size_t)lua_rawlen(L, 4);
    size_t count = check_size(L, 5, "the count");
    luaL_argcheck(L, input_count <= 3 && count <= 3, 4, "too many sizes");
    for (size_t i = 0; i < input_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 4, (lua_Integer)i + 1);
        input[i] = check_size(L, -1, "a size");
    }
    sub_group_call *ask =
        lua_toboolean(L, 6) ? CL_FUNCTION(L, clGetKernelSubGroupInfo) : find_extension_call(L, device);
    check_status(L, "clGetKernelSubGroupInfo",
                 ask(self->base.id, device, check_code(L, 3, "the query"), input_count * sizeof(size_t),
                     input_count > 0 ? input : NULL, count * sizeof(size_t), answer, NULL));
    for (size_t i = 0; i < count; i++)
        lua_pushinteger(L, (lua_Integer)answer[i]);
    return (int)count;
}

void open_subgroup(lua_State *L) {
    lua_pushcfunction(L, core_sub_group_info);
    lua_setfield(L, -2, "subGroupInfo");
}
