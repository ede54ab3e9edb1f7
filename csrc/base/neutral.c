/* Calling Lua's own library as in the C locale, for base/neutral.lua. */
#include "base/values.h"
#include "os/locale.h"

/* callInCLocale(function, ...) -> its results */
static int core_call_in_c_locale(lua_State *L) {
    luaL_checkany(L, 1);
    void *previous = os_enter_c_locale();
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    os_leave_c_locale(previous);
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

void open_neutral(lua_State *L) {
    lua_pushcfunction(L, core_call_in_c_locale);
    lua_setfield(L, -2, "callInCLocale");
}
