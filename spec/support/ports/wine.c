/* Lets the specs, as a Windows process under Wine, use the shell of the machine below. Returns one function.
 */
#include <lauxlib.h>

/* From the ntdll.dll of Wine. */
int unix_spawn(const char *const argv[], int wait) __asm__("__wine_unix_spawnvp");

/* (command) -> its exit status */
static int shell(lua_State *L) {
    const char *const argv[] = {"/bin/sh", "-c", luaL_checkstring(L, 1), NULL};
    lua_pushinteger(L, unix_spawn(argv, 1));
    return 1;
}

int luaopen_wine(lua_State *L) {
    lua_pushcfunction(L, shell);
    return 1;
}
