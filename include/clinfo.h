/* Shares OpenCL objects between a C or C++ host and the Lua module clinfo.
 *
 * There is nothing to link: each function calls the module through `require`, however that finds it. Like
 * Lua's own luaL_ functions, they raise a Lua error on failure, so call them in protected mode.
 *
 * The module retains what it is given and releases only that reference; the host's stays the host's. */
#ifndef CLINFO_H
#define CLINFO_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM < 504
#error "clinfo needs Lua 5.4 or later"
#endif

/* Only in libclinfo.a. Put it in package.preload as "clinfo", or give it to luaL_requiref. */
int luaopen_clinfo(lua_State *L);

/* Not for hosts: calls that function of the module on the values on top of the stack. */
static inline void clinfo_call_(lua_State *L, const char *function, int argument_count) {
    luaL_checkstack(L, 3, NULL);
    lua_getglobal(L, "require");
    /* The static library serves its other modules only once it has been opened. */
    lua_pushvalue(L, -1);
    lua_pushliteral(L, "clinfo");
    lua_call(L, 1, 0);
    lua_pushliteral(L, "clinfo.compute.host");
    lua_call(L, 1, 1);
    lua_getfield(L, -1, function);
    lua_remove(L, -2);
    lua_insert(L, -1 - argument_count);
    lua_call(L, argument_count, 1);
}

/* Not for hosts: the id of the object at `index`. */
static inline void *clinfo_id_(lua_State *L, int index, const char *function) {
    int is_there = !lua_isnone(L, index);
    void *id;
    luaL_checkstack(L, 1, NULL);
    if (is_there)
        lua_pushvalue(L, index);
    clinfo_call_(L, function, is_there);
    id = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return id;
}

/* Each of these pushes the one Lua object of that id, and makes it on first sight. */

static inline void clinfo_push_context(lua_State *L, cl_context context) {
    lua_pushlightuserdata(L, context);
    clinfo_call_(L, "context", 1);
}

static inline void clinfo_push_queue(lua_State *L, cl_command_queue queue) {
    lua_pushlightuserdata(L, queue);
    clinfo_call_(L, "queue", 1);
}

/* `type` is the OpenCL C type of an element: "float", "uchar4", ... */
static inline void clinfo_push_buffer(lua_State *L, const char *type, cl_mem buffer) {
    luaL_checkstack(L, 2, NULL);
    lua_pushstring(L, type);
    lua_pushlightuserdata(L, buffer);
    clinfo_call_(L, "buffer", 2);
}

/* Pushes an array over the host's own memory, which must stay valid while the array is in use. */
static inline void clinfo_push_array(lua_State *L, const char *type, size_t count, void *memory) {
    luaL_checkstack(L, 3, NULL);
    lua_pushstring(L, type);
    lua_pushinteger(L, (lua_Integer)count);
    lua_pushlightuserdata(L, memory);
    clinfo_call_(L, "array", 3);
}

/* Each of these gives the id of the object at `index`, and raises if that is something else or released. The
 * id is borrowed: retain it to use it after the object may have been released or collected. */

static inline cl_context clinfo_check_context(lua_State *L, int index) {
    return (cl_context)clinfo_id_(L, index, "contextId");
}

static inline cl_command_queue clinfo_check_queue(lua_State *L, int index) {
    return (cl_command_queue)clinfo_id_(L, index, "queueId");
}

/* Of a buffer or an image. */
static inline cl_mem clinfo_check_mem(lua_State *L, int index) {
    return (cl_mem)clinfo_id_(L, index, "memoryId");
}

#ifdef __cplusplus
}
#endif

#endif
