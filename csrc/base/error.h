/* Raising errors at the script's line. */
#ifndef CLINFO_BASE_ERROR_H
#define CLINFO_BASE_ERROR_H

#include <lauxlib.h>
#include <lua.h>

#include "base/dispatch.h"
#include "os/attributes.h"

#if LUA_VERSION_NUM < 504
#error "clinfo needs Lua 5.4 or later"
#elif LUA_MAXINTEGER < INT64_MAX
#error "clinfo needs a Lua with 64-bit integers"
#endif

/* Raises a printf-style message. Use it instead of luaL_error and luaL_check*, which would blame the module's
 * own Lua code when that is the caller. */
_Noreturn void fail(lua_State *L, const char *format, ...) OS_PRINTF(2, 3);

/* Raises "clXxx: CL_NAME (code)" and the likely cause. */
_Noreturn void fail_call(lua_State *L, const char *call, cl_int status);

static inline void check_status(lua_State *L, const char *call, cl_int status) {
    if (status != CL_SUCCESS)
        fail_call(L, call, status);
}

_Noreturn void fail_missing_call(lua_State *L, const char *call, int version);

/* A call of the table in calls.h; raises if it is an optional one that the loader lacks. */
#define CL_FUNCTION(L, name)                                                                                 \
    ((VERSION_OF_##name > REQUIRED_VERSION && opencl.name == NULL                                            \
          ? fail_missing_call(L, #name, VERSION_OF_##name)                                                   \
          : (void)0),                                                                                        \
     opencl.name)

#define CL_CHECK(L, function, ...) check_status(L, #function, CL_FUNCTION(L, function)(__VA_ARGS__))

static inline void *check_created(lua_State *L, const char *call, void *id, const cl_int *status) {
    check_status(L, call, id == NULL && *status == CL_SUCCESS ? CL_OUT_OF_RESOURCES : *status);
    return id;
}

/* For the calls that return an id and report through their last argument. */
#define CL_CREATE(L, function, ...)                                                                          \
    __extension__({                                                                                          \
        cl_int reported = CL_SUCCESS;                                                                        \
        check_created(L, #function, CL_FUNCTION(L, function)(__VA_ARGS__, &reported), &reported);            \
    })

/* Pushes nil and the status, for a failure that is an answer rather than an error. Returns 2. */
int push_failed_status(lua_State *L, cl_int status);

/* The CL_ name of an error code, or NULL. */
const char *error_name(cl_int code);

#endif
