/* Reading a kernel's parameters from the driver, and recording what each takes. */
#include <stdlib.h>

#include "compute/kernel.h"

static void set_integer(lua_State *L, const char *key, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, key);
}

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

/* readParameter(kernel, position) -> clinfo.Parameter | nil, error code; only for OpenCL 1.2 and later */
static int core_read_parameter(lua_State *L) {
    cl_kernel id = check_kernel(L, 1)->base.id;
    cl_uint offset = check_code(L, 2, "the position") - 1;
    cl_kernel_arg_address_qualifier space = 0;
    cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;
    cl_kernel_arg_type_qualifier qualifiers = 0;
    char name[LONGEST_NAME + 1] = "", type_name[LONGEST_NAME + 1] = "";
    cl_int status =
        opencl.clGetKernelArgInfo(id, offset, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    if (status != CL_SUCCESS)
        return push_failed_status(L, status);
    opencl.clGetKernelArgInfo(id, offset, CL_KERNEL_ARG_NAME, LONGEST_NAME, name, NULL);
    opencl.clGetKernelArgInfo(id, offset, CL_KERNEL_ARG_TYPE_NAME, LONGEST_NAME, type_name, NULL);
    opencl.clGetKernelArgInfo(id, offset, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access, NULL);
    opencl.clGetKernelArgInfo(id, offset, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers, &qualifiers, NULL);
    lua_createtable(L, 0, 5);
    set_text(L, "name", name);
    set_text(L, "typeName", type_name);
    set_integer(L, "space", space);
    set_integer(L, "access", access);
    set_integer(L, "qualifiers", (lua_Integer)qualifiers);
    return 1;
}

/* Without argument info, the kinds still differ in what clSetKernelArg takes. Only local memory and a buffer
 * take a NULL value, and of those only a buffer takes a value too. The size tells nothing on NVIDIA. */
static parameter_kind probe_kind(const kernel *self, cl_uint offset) {
    if (opencl.clSetKernelArg(self->base.id, offset, sizeof(cl_mem), NULL) != CL_SUCCESS)
        return TAKES_HIDDEN;
    bool takes_any_size =
        opencl.clSetKernelArg(self->base.id, offset, 2 * sizeof(cl_mem), NULL) == CL_SUCCESS;
    if (takes_any_size &&
        opencl.clSetKernelArg(self->base.id, offset, sizeof(cl_mem), &(cl_mem){NULL}) != CL_SUCCESS)
        return TAKES_LOCAL;
    return TAKES_BUFFER;
}

/* The stack of describeParameter. */
enum { KERNEL = 1, POSITION, KIND, NAME, TYPE_NAME, ELEMENT, IS_ALIAS, ACCESS, IMAGE_KIND, WANTS_DEPTH };

static void read_description(lua_State *L, parameter *out) {
    static const char *const kinds[] = {[TAKES_BUFFER] = "buffer",
                                        [TAKES_LOCAL] = "local",
                                        [TAKES_VALUE] = "value",
                                        [TAKES_STRUCT] = "struct",
                                        [TAKES_IMAGE] = "image",
                                        [TAKES_MULTISAMPLE] = "multisample",
                                        [TAKES_SAMPLER] = "sampler",
                                        [TAKES_PIPE] = "pipe",
                                        [TAKES_HIDDEN] = "hidden",
                                        [TAKES_UNSUPPORTED] = "unsupported",
                                        NULL};
    element_type element = lua_isnil(L, ELEMENT) ? (element_type){0} : element_check(L, ELEMENT);
    if (element.layout != NULL) {
        char *scratch = realloc(out->scratch, element.size);
        if (scratch == NULL)
            fail(L, "not enough memory");
        out->scratch = scratch;
    }
    out->element = element;
    out->struct_size = 0;
    out->kind = (parameter_kind)luaL_checkoption(L, KIND, NULL, kinds);
    snprintf(out->name, sizeof out->name, "%s", check_string(L, NAME, "the name", NULL));
    snprintf(out->type_name, sizeof out->type_name, "%s",
             check_string(L, TYPE_NAME, "the type's name", NULL));
    out->is_alias = lua_toboolean(L, IS_ALIAS);
    out->access = (cl_kernel_arg_access_qualifier)lua_tointeger(L, ACCESS);
    out->image_kind = (cl_mem_object_type)lua_tointeger(L, IMAGE_KIND);
    out->wants_depth = lua_toboolean(L, WANTS_DEPTH);
}

/* describeParameter(kernel, position, [kind, name, typeName, element, isAlias, access, imageKind,
 * wantsDepth]); without a kind, the driver is tried for one */
static int core_describe_parameter(lua_State *L) {
    lua_settop(L, WANTS_DEPTH);
    kernel *self = check_kernel(L, KERNEL);
    size_t offset = check_size(L, POSITION, "the position") - 1;
    luaL_argcheck(L, offset < self->parameter_count, POSITION, "no such parameter");
    if (lua_isnil(L, KIND))
        self->parameters[offset].kind = probe_kind(self, (cl_uint)offset);
    else
        read_description(L, &self->parameters[offset]);
    return 0;
}

void learn_structs(lua_State *L, int index, cl_uint offset, int first, int count) {
    luaL_checkstack(L, count + 4, NULL);
    push_core(L);
    lua_getfield(L, -1, "learnStructs");
    lua_remove(L, -2);
    lua_pushvalue(L, index);
    lua_pushinteger(L, (lua_Integer)offset + 1);
    for (int i = 0; i < count; i++)
        lua_pushvalue(L, first + i);
    lua_call(L, count + 2, 0);
}

void open_signature(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"readParameter", core_read_parameter}, {"describeParameter", core_describe_parameter}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
