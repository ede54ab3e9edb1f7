/* Splitting a device into sub-devices. */
#include "query/platform.h"

static cl_int partition(lua_State *L, const cl_device_partition_property *how, cl_uint count,
                        cl_device_id *ids, cl_uint *count_out) {
    return opencl.clCreateSubDevices(((handle *)handle_check(L, 1, &device_type))->id, how, count, ids,
                                     count_out);
}

/* createSubDevices(device, properties) -> handles; the properties end with their own 0 */
static int core_create_sub_devices(lua_State *L) {
    cl_uint length, count = 0;
    cl_device_partition_property *how = push_id_list(L, 2, &length);
    for (cl_uint i = 0; i < length; i++) {
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        how[i] = check_word(L, -1, "the property");
        lua_pop(L, 1);
    }
    check_status(L, "clCreateSubDevices", partition(L, how, 0, NULL, &count));
    cl_device_id *ids = lua_newuserdatauv(L, count * sizeof(cl_device_id), 0);
    device **parts = handle_new_list(L, &device_type, count, 1);
    check_status(L, "clCreateSubDevices", partition(L, how, count, ids, NULL));
    handle *whole = handle_check(L, 1, &device_type);
    for (cl_uint i = 0; i < count; i++) {
        parts[i]->is_owned = true;
        handle_open(&parts[i]->base, ids[i], whole, 0);
    }
    return 1;
}

void open_subdevice(lua_State *L) {
    static const luaL_Reg functions[] = {{"createSubDevices", core_create_sub_devices}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
