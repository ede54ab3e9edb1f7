/* The three ways to find the address of an OpenCL function. */
#include <stdint.h>

#include "query/platform.h"

static int push_address(lua_State *L, void *function) {
    if (function == NULL)
        luaL_pushfail(L);
    else
        lua_pushinteger(L, (lua_Integer)(uintptr_t)function);
    return 1;
}

/* platformFunction(platform, name) -> address | nil; only for OpenCL 1.2 and later */
static int core_platform_function(lua_State *L) {
    const char *name = check_string(L, 2, "the function", NULL);
    handle *platform = handle_check(L, 1, &platform_type);
    return push_address(L, opencl.clGetExtensionFunctionAddressForPlatform(platform->id, name));
}

/* extensionFunction(name) -> address | nil */
static int core_extension_function(lua_State *L) {
    const char *name = check_string(L, 1, "the function", NULL);
    return push_address(L, loader_start() == NULL ? opencl.clGetExtensionFunctionAddress(name) : NULL);
}

/* exportedFunction(name) -> address | nil */
static int core_exported_function(lua_State *L) {
    const char *name = check_string(L, 1, "the function", NULL);
    return push_address(L, loader_start() == NULL ? loader_symbol(name) : NULL);
}

void open_address(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"platformFunction", core_platform_function},
        {"extensionFunction", core_extension_function},
        {"exportedFunction", core_exported_function},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
