/* Hands this process over to another program, for the command's --exec. */
#include <errno.h>
#include <lauxlib.h>

#include "host/texts.h"
#include "os/program.h"

/* becomeProgram(words, folder or nil) -> nil, reason, errno; it returns only on a failure */
static int core_become_program(lua_State *L) {
    const char *folder = lua_tostring(L, 2);
    const char *reason = os_become_program(check_words(L, 1), folder);
    int error = errno;
    luaL_pushfail(L);
    lua_pushstring(L, reason);
    lua_pushinteger(L, error);
    return 3;
}

void open_become(lua_State *L) {
    lua_pushcfunction(L, core_become_program);
    lua_setfield(L, -2, "becomeProgram");
}
