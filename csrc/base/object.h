/* Objects as scripts see them: their classes, their release, and the check before each use.
 *
 * Any Lua allocation may run a finalizer, and a finalizer may release anything. So allocate first, check the
 * arguments after that, and allocate nothing more until the last use of what the checks returned. */
#ifndef CLINFO_BASE_OBJECT_H
#define CLINFO_BASE_OBJECT_H

#include "base/userdata.h"
#include "base/values.h"

/* Inlines all of a function's helpers; their calls would be a tenth of a launch. */
#define HOT_PATH __attribute__((flatten))

/* Adds a type to the core table on top of the stack: core.classes[name] is its metatable, whose `methods` and
 * `fields` tables the Lua side completes. */
void handle_register(lua_State *L, const handle_type *type, const luaL_Reg *methods,
                     const luaL_Reg *metamethods);

/* The open handle at `index`; raises on anything else. A Lua object given to core.bind stands for its handle.
 * A NULL type accepts any. */
void *handle_check(lua_State *L, int index, const handle_type *type);

/* Raises unless the value is a userdata of ours, open or not. */
void check_userdata(lua_State *L, int index);

#endif
