/* Hands this process over to another program, for the command's --exec. */
#include "base/values.h"
#include "os/program.h"

/* becomeProgram(words, folder or nil) -> nil, reason, errno; it returns only on a failure */
static int core_become_program(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    const char *folder = lua_tostring(L, 2);
    size_t count = lua_rawlen(L, 1);
    luaL_argcheck(L, count > 0, 1, "no program");
    char **words = (char **)lua_newuserdatauv(L, (count + 1) * sizeof(char *), 0);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        words[i] = (char *)check_string(L, lua_gettop(L), "an argument", NULL); /* the table keeps it alive */
        lua_pop(L, 1);
    }
    words[count] = NULL;
    os_become_program(words, folder);
    return push_file_result(L, false, NULL);
}

void open_become(lua_State *L) {
    lua_pushcfunction(L, core_become_program);
    lua_setfield(L, -2, "becomeProgram");
}
