/* Telling Lua's collector about the memory outside its heap. */
#include "base/collector.h"

/* Garbage outside Lua's heap that is never worth a full collection. */
#define TOLERATED_BYTES ((size_t)64 << 20)

void handle_make_room(lua_State *L, module_state *state, size_t bytes) {
    uint64_t garbage = state->bytes - state->settled_bytes + bytes;
    if (garbage <= TOLERATED_BYTES || garbage <= state->settled_bytes)
        return;
    /* A full collection costs in proportion to Lua's heap, and a host that stopped the collector meant it. */
    if (lua_gc(L, LUA_GCISRUNNING) != 1 || garbage / 1024 <= (size_t)lua_gc(L, LUA_GCCOUNT))
        return;
    lua_gc(L, LUA_GCCOLLECT);
    state->settled_bytes = state->bytes;
}

void collector_step(lua_State *L, int bytes) {
    if (lua_gc(L, LUA_GCISRUNNING) != 1)
        return;
#if LUA_VERSION_NUM >= 505
    lua_gc(L, LUA_GCSTEP, (size_t)bytes);
#else
    lua_gc(L, LUA_GCSTEP, bytes / 1024);
#endif
}
