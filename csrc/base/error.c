/* Raising errors at the script's line. */
#include "base/error.h"

#include <stdarg.h>
#include <string.h>

/* Registry key of the prefix that the chunk names of the module's own Lua files share. */
static const char own_prefix_key;

/* Registry key of the last failed OpenCL call: a userdata with its status, its name and the error raised. */
static const char last_failure_key;
enum { FAILED_CALL_SLOT = 1, FAILED_MESSAGE_SLOT };

static bool is_own(const char *source, const char *folder, size_t length) {
    return length > 0 && strncmp(source, folder, length) == 0 &&
           (source[length] == '/' || source[length] == LUA_DIRSEP[0]);
}

static void push_script_position(lua_State *L) {
    size_t length = 0;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &own_prefix_key);
    const char *prefix = lua_tolstring(L, -1, &length);
    lua_pop(L, 1);
    lua_Debug frame;
    for (int level = 1; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline > 0 && !is_own(frame.source, prefix, length)) {
            luaL_where(L, level);
            return;
        }
    }
    lua_pushliteral(L, "");
}

/* Puts the script's file and line before the message on top of the stack. */
static void blame_script(lua_State *L) {
    luaL_checkstack(L, 3, NULL);
    push_script_position(L);
    lua_insert(L, -2);
    lua_concat(L, 2);
}

static _Noreturn void raise_top(lua_State *L) {
    lua_error(L);
    __builtin_unreachable();
}

void fail(lua_State *L, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_checkstack(L, 1, NULL);
    lua_pushstring(L, message);
    blame_script(L);
    raise_top(L);
}

static const char *likely_cause(cl_int status) {
    switch (status) {
    case CL_DEVICE_NOT_AVAILABLE:
        return "\nthe device is in use elsewhere, or gone";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
        return "\nthe device is out of memory";
    case CL_OUT_OF_RESOURCES:
        return "\nthe device ran out of resources, or an earlier kernel went outside its buffers";
    case CL_OUT_OF_HOST_MEMORY:
        return "\nthe host is out of memory, or the driver may not open the device";
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
        return "\nthe command failed, or one that it waited for did";
    case CL_INVALID_BINARY:
        return "\nthe binary was made for another device or driver version";
    default:
        return "";
    }
}

void fail_call(lua_State *L, const char *call, cl_int status) {
    const char *name = error_name(status);
    luaL_checkstack(L, 3, NULL);
    lua_pushfstring(L, "%s: %s (%d)%s", call, name != NULL ? name : "UNKNOWN_ERROR_CODE", status,
                    likely_cause(status));
    blame_script(L);
    *(cl_int *)lua_newuserdatauv(L, sizeof status, FAILED_MESSAGE_SLOT) = status;
    lua_pushstring(L, call);
    lua_setiuservalue(L, -2, FAILED_CALL_SLOT);
    lua_pushvalue(L, -2);
    lua_setiuservalue(L, -2, FAILED_MESSAGE_SLOT);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &last_failure_key);
    raise_top(L);
}

void fail_missing_call(lua_State *L, const char *call, int version) {
    fail(L, "%s needs an ICD loader with OpenCL %d.%d, and this one is older", call, version / 100,
         version / 10 % 10);
}

int push_failed_status(lua_State *L, cl_int status) {
    luaL_pushfail(L);
    lua_pushinteger(L, status);
    return 2;
}

/* failedCall(caught) -> status, call; nothing unless `caught` is the error of the last OpenCL call that
 * failed */
static int core_failed_call(lua_State *L) {
    lua_settop(L, 1);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &last_failure_key) == LUA_TNIL)
        return 0;
    lua_getiuservalue(L, 2, FAILED_MESSAGE_SLOT);
    if (!lua_rawequal(L, 1, -1))
        return 0;
    lua_pushinteger(L, *(cl_int *)lua_touserdata(L, 2));
    lua_getiuservalue(L, 2, FAILED_CALL_SLOT);
    return 2;
}

/* raise(message) */
static int core_raise(lua_State *L) {
    luaL_checktype(L, 1, LUA_TSTRING);
    lua_settop(L, 1);
    blame_script(L);
    raise_top(L);
}

/* markOwnFolder(): errors are not blamed on files in or under the caller's folder */
static int core_mark_own_folder(lua_State *L) {
    lua_Debug caller;
    if (!lua_getstack(L, 1, &caller) || !lua_getinfo(L, "S", &caller))
        return 0;
    const char *slash = strrchr(caller.source, LUA_DIRSEP[0]);
    lua_pushlstring(L, caller.source, slash != NULL ? (size_t)(slash - caller.source) : 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &own_prefix_key);
    return 0;
}

void open_error(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"raise", core_raise},
        {"markOwnFolder", core_mark_own_folder},
        {"failedCall", core_failed_call},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
