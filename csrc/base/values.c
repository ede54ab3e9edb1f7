/* Checking the Lua values that the core is given, and describing them in messages. */
#include "base/values.h"

#include <errno.h>
#include <string.h>

#include "base/userdata.h"
#include "os/locale.h"

#define PLAIN_METATABLE "clinfo.plain"

void push_plain_table(lua_State *L, int items, int members) {
    lua_createtable(L, items, members);
    luaL_setmetatable(L, PLAIN_METATABLE);
}

int push_file_result(lua_State *L, bool succeeded, const char *path) {
    int error = errno;
    if (succeeded) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_pushnil(L);
    lua_pushfstring(L, "%s%s%s", path != NULL ? path : "", path != NULL ? ": " : "", os_error_text(error));
    lua_pushinteger(L, error);
    return 3;
}

description describe(lua_State *L, int index) {
    description result;
    const handle_type *type = handle_type_of(L, index);
    void *locale = os_enter_c_locale();
    if (lua_isinteger(L, index))
        snprintf(result.text, sizeof result.text, LUA_INTEGER_FMT, lua_tointeger(L, index));
    else if (lua_type(L, index) == LUA_TNUMBER)
        snprintf(result.text, sizeof result.text, LUA_NUMBER_FMT, lua_tonumber(L, index));
    else if (lua_isnoneornil(L, index))
        snprintf(result.text, sizeof result.text, "nil");
    else {
        const char *name = type != NULL ? type->name : luaL_typename(L, index);
        snprintf(result.text, sizeof result.text, "%s %s", strchr("aei", name[0]) ? "an" : "a", name);
    }
    os_leave_c_locale(locale);
    return result;
}

lua_Integer check_integer(lua_State *L, int index, const char *what) {
    int is_integer = 0;
    lua_Integer value = lua_tointegerx(L, index, &is_integer);
    if (!is_integer || lua_type(L, index) != LUA_TNUMBER)
        fail(L, "%s must be an integer, got %s", what, describe(L, index).text);
    return value;
}

static lua_Integer check_within(lua_State *L, int index, const char *what, lua_Integer least,
                                uintmax_t most) {
    lua_Integer value = check_integer(L, index, what);
    if (value < least)
        fail(L, "%s must be " LUA_INTEGER_FMT " or more, got " LUA_INTEGER_FMT, what, least, value);
    if (value > 0 && (uintmax_t)value > most)
        fail(L, "%s " LUA_INTEGER_FMT " is past this system's limit of %ju", what, value, most);
    return value;
}

size_t check_size(lua_State *L, int index, const char *what) {
    return (size_t)check_within(L, index, what, 0, SIZE_MAX);
}

cl_uint check_code(lua_State *L, int index, const char *what) {
    return (cl_uint)check_within(L, index, what, 0, CL_UINT_MAX);
}

intptr_t check_word(lua_State *L, int index, const char *what) {
    return (intptr_t)check_within(L, index, what, INTPTR_MIN, UINTPTR_MAX);
}

size_t optional_size(lua_State *L, int index, const char *what, size_t fallback) {
    return lua_isnoneornil(L, index) ? fallback : check_size(L, index, what);
}

const char *check_string(lua_State *L, int index, const char *what, size_t *length) {
    if (lua_type(L, index) != LUA_TSTRING)
        fail(L, "%s must be a string, got %s", what, describe(L, index).text);
    return lua_tolstring(L, index, length);
}

void *push_id_list(lua_State *L, int index, cl_uint *count) {
    if (!lua_isnoneornil(L, index) && !lua_istable(L, index))
        fail(L, "list expected, got %s", describe(L, index).text);
    lua_Unsigned length = lua_istable(L, index) ? lua_rawlen(L, index) : 0;
    if (length > INT_MAX / sizeof(void *)) /* a table with holes may have any length */
        fail(L, "a list of %ju items is too long", (uintmax_t)length);
    *count = (cl_uint)length;
    return lua_newuserdatauv(L, *count * sizeof(void *), 0);
}

/* errorName(code) -> name | nil */
static int core_error_name(lua_State *L) {
    lua_Integer code = check_integer(L, 1, "the error code");
    lua_pushstring(L, code == (cl_int)code ? error_name((cl_int)code) : NULL);
    return 1;
}

/* describe(value) -> text */
static int core_describe(lua_State *L) {
    lua_pushstring(L, describe(L, 1).text);
    return 1;
}

void open_values(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"errorName", core_error_name}, {"describe", core_describe}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, PLAIN_METATABLE);
    lua_setfield(L, -2, "plainMetatable");
}
