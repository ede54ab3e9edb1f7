/* Telling Lua's collector about the memory outside its heap. */
#ifndef CLINFO_BASE_COLLECTOR_H
#define CLINFO_BASE_COLLECTOR_H

#include <lua.h>

#include "base/handle.h"

/* Call before taking `bytes` outside Lua's heap: the collector cannot see them, so it is run when they
 * double. */
void handle_make_room(lua_State *L, module_state *state, size_t bytes);

/* Has the collector work as if Lua had allocated `bytes`, 1024 or more, unless the host has stopped it. */
void collector_step(lua_State *L, int bytes);

#endif
