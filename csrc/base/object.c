/* Objects as scripts see them: their classes, their release, and the check before each use. */
#include "base/object.h"

static void check_not_lost(lua_State *L, const handle *self) {
    const char *loss = installed_guard->explain_loss(self->id);
    if (loss != NULL)
        fail(L, "this %s cannot be used: CL_DEVICE_NOT_AVAILABLE (%d)\n%s", self->type->name,
             CL_DEVICE_NOT_AVAILABLE, loss);
}

void *handle_check(lua_State *L, int index, const handle_type *type) {
    reference *userdata = to_reference(L, index);
    if (userdata == NULL)
        userdata = find_reference(L, index);
    if (userdata == NULL || (type != NULL && userdata->type != type))
        fail(L, "%s expected, got %s", type != NULL ? type->name : "OpenCL object", describe(L, index).text);
    handle *self = handle_behind(userdata);
    if (self == NULL)
        fail(L, "this %s was released", userdata->type->name);
    if (!handle_may_call_driver(self))
        fail(L, FORKED_MESSAGE);
    if (self->type->is_guarded && installed_guard != NULL)
        check_not_lost(L, self);
    return self;
}

/* object:release(), and __close */
static int object_release(lua_State *L) {
    reference *userdata = find_reference(L, 1);
    if (userdata == NULL)
        fail(L, "OpenCL object expected, got %s", describe(L, 1).text);
    handle *self = handle_behind(userdata);
    if (self != NULL)
        handle_release(self);
    return 0;
}

static int object_collect(lua_State *L) {
    reference *userdata = to_reference(L, 1);
    if (userdata == NULL || userdata->handle == NULL || userdata->state->is_closed)
        return 0;
    handle_collect(userdata->handle);
    userdata->handle = NULL;
    return 0;
}

/* object:isReleased() -> boolean */
static int object_is_released(lua_State *L) {
    reference *userdata = find_reference(L, 1);
    lua_pushboolean(L, userdata == NULL || handle_behind(userdata) == NULL);
    return 1;
}

void handle_register(lua_State *L, const handle_type *type, const luaL_Reg *methods,
                     const luaL_Reg *metamethods) {
    static const luaL_Reg common_methods[] = {
        {"release", object_release},
        {"isReleased", object_is_released},
        {NULL, NULL},
    };
    lua_getfield(L, -1, "classes");
    lua_newtable(L);
    lua_pushcfunction(L, object_release);
    lua_setfield(L, -2, "__close");
    if (!type->is_embedded) {
        lua_pushcfunction(L, object_collect);
        lua_setfield(L, -2, "__gc");
    }
    if (metamethods != NULL)
        luaL_setfuncs(L, metamethods, 0);
    lua_pushfstring(L, "clinfo.%s", type->name);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__name");
    lua_setfield(L, -2, "__metatable");
    luaL_newlib(L, common_methods);
    if (methods != NULL)
        luaL_setfuncs(L, methods, 0);
    lua_setfield(L, -2, "methods");
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, type);
    lua_setfield(L, -2, type->name);
    lua_pop(L, 1);
}

void check_userdata(lua_State *L, int index) {
    if (to_reference(L, index) == NULL)
        fail(L, "OpenCL object expected, got %s", describe(L, index).text);
}

/* specialize(handle, metatable) -> handle; the metatable is a copy of its type's */
static int core_specialize(lua_State *L) {
    check_userdata(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    lua_setmetatable(L, 1);
    return 1;
}

/* ownerOf(handle) -> the object that it keeps alive */
static int core_owner_of(lua_State *L) {
    check_userdata(L, 1);
    lua_getiuservalue(L, 1, OWNER_SLOT);
    if (handle_type_of(L, 1)->is_embedded)
        lua_getiuservalue(L, -1, OWNER_SLOT);
    return 1;
}

/* typeOf(value) -> "buffer", "device", ... | nil */
static int core_type_of(lua_State *L) {
    const handle_type *type = handle_type_of(L, 1);
    lua_pushstring(L, type != NULL ? type->name : NULL);
    return 1;
}

/* address(handle) -> its OpenCL id as an integer */
static int core_address(lua_State *L) {
    handle *self = handle_check(L, 1, NULL);
    lua_pushinteger(L, (lua_Integer)(uintptr_t)self->id);
    return 1;
}

void open_object(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"specialize", core_specialize},
        {"ownerOf", core_owner_of},
        {"typeOf", core_type_of},
        {"address", core_address},
        {"release", object_release},
        {"isReleased", object_is_released},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    lua_newtable(L);
    lua_setfield(L, -2, "classes");
}
