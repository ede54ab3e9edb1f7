/* Notes: the one Lua value in which the Lua side keeps what it knows about an object, such as a buffer's
 * element type and length. types/core/base/notes.lua names the class of each type's notes. */
#include <string.h>

#include "base/object.h"

/* note(handle, value) -> handle; notesOf gives the value back */
static int core_note(lua_State *L) {
    check_userdata(L, 1);
    lua_settop(L, 2);
    lua_setiuservalue(L, 1, NOTES_SLOT);
    return 1;
}

/* check(value, typeName) -> its notes; raises unless it is an open object of that type */
static int core_check(lua_State *L) {
    const char *name = check_string(L, 2, "the type", NULL);
    const handle_type *type = handle_type_of(L, 1);
    if (type == NULL || strcmp(type->name, name) != 0)
        fail(L, "%s expected, got %s", name, describe(L, 1).text);
    handle_check(L, 1, type);
    if (lua_istable(L, 1))
        return 0;
    lua_getiuservalue(L, 1, NOTES_SLOT);
    return 1;
}

/* notesOf(handle) -> what was bound to it or noted on it */
static int core_notes_of(lua_State *L) {
    check_userdata(L, 1);
    lua_getiuservalue(L, 1, NOTES_SLOT);
    return 1;
}

void open_notes(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"note", core_note}, {"notesOf", core_notes_of}, {"check", core_check}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
