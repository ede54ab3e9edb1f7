/* The entry point of the static library, which serves every module from package.preload. */
#include <lauxlib.h>

#include "host/static/modules.h"
#include "os/attributes.h"

int luaopen_clinfo_core(lua_State *L);

static int run_module(lua_State *L) {
    const embedded_module *module = lua_touserdata(L, lua_upvalueindex(1));
    if (luaL_loadbufferx(L, module->source, module->size, module->chunk_name, "t") != LUA_OK)
        return lua_error(L);
    lua_pushstring(L, module->name);
    lua_call(L, 1, 1);
    return 1;
}

/* Stands for the function of help/sources.lua, which reads files. */
static int list_sources(lua_State *L) {
    lua_newtable(L);
    lua_Integer count = 0;
    for (const embedded_module *module = embedded_modules; module->name != NULL; module++) {
        lua_pushlstring(L, module->source, module->size);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int open_sources(lua_State *L) {
    lua_pushcfunction(L, list_sources);
    return 1;
}

OS_EXPORT int luaopen_clinfo(lua_State *L) {
    luaL_checkversion(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, luaopen_clinfo_core);
    lua_setfield(L, -2, "clinfo.core");
    for (const embedded_module *module = embedded_modules; module->name != NULL; module++) {
        lua_pushlightuserdata(L, (void *)module);
        lua_pushcclosure(L, run_module, 1);
        lua_setfield(L, -2, module->name);
    }
    lua_pushcfunction(L, open_sources);
    lua_setfield(L, -2, "clinfo.help.sources");
    lua_getfield(L, -1, "clinfo");
    lua_call(L, 0, 1);
    return 1;
}
