/* Which Lua value stands for which handle. */
#include "base/userdata.h"

const char handle_mark;

/* Registry keys: the core table, the state, id -> userdata (weak values), bound table -> userdata (weak
 * keys). */
static const char core_key, state_key, interned_key, bound_key;

int push_core(lua_State *L) {
    return lua_rawgetp(L, LUA_REGISTRYINDEX, &core_key);
}

void remember_core(lua_State *L) {
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &core_key);
}

reference *handle_new_blank(lua_State *L, const handle_type *type) {
    reference *userdata = lua_newuserdatauv(L, sizeof *userdata, type->is_embedded ? NOTES_SLOT : BATCH_SLOT);
    *userdata = (reference){.type = type, .finalized = userdata};
    return userdata;
}

void handle_prepare_to_embed(lua_State *L, const handle_type *type) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_setiuservalue(L, -2, NOTES_SLOT);
}

void handle_embed(lua_State *L, reference *blank, const reference *parent, handle *self) {
    self->type = blank->type;
    self->state = blank->state = parent->state;
    blank->handle = self;
    blank->finalized = parent;
    blank->mark = &handle_mark;
    lua_getiuservalue(L, -1, NOTES_SLOT);
    lua_setmetatable(L, -3);
    lua_setiuservalue(L, -2, OWNER_SLOT);
}

void *handle_new(lua_State *L, const handle_type *type, int owner) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &state_key);
    module_state *state = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (state->is_closed)
        fail(L, "cannot make a new %s: the Lua state is closing", type->name);
    reference *userdata = handle_new_blank(L, type);
    userdata->state = state;
    userdata->mark = &handle_mark;
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_setmetatable(L, -2);
    if (owner != 0) {
        lua_pushvalue(L, owner);
        lua_setiuservalue(L, -2, OWNER_SLOT);
    }
    userdata->handle = handle_allocate(state, type);
    if (userdata->handle == NULL)
        fail(L, "not enough memory");
    return userdata->handle;
}

void *handle_new_list(lua_State *L, const handle_type *type, cl_uint count, int owner) {
    void **handles = lua_newuserdatauv(L, count * sizeof *handles, 0);
    lua_newtable(L);
    for (cl_uint i = 0; i < count; i++) {
        handles[i] = handle_new(L, type, owner);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return handles;
}

/* Pushes the userdata that the value at `index` was bound to, or nil. */
static void push_bound(lua_State *L, int index) {
    index = lua_absindex(L, index);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &bound_key);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    lua_remove(L, -2);
}

reference *find_reference(lua_State *L, int index) {
    reference *userdata = to_reference(L, index);
    if (userdata == NULL && lua_istable(L, index)) {
        push_bound(L, index);
        userdata = to_reference(L, -1);
        lua_pop(L, 1);
    }
    return userdata;
}

const handle_type *handle_type_of(lua_State *L, int index) {
    reference *userdata = find_reference(L, index);
    return userdata != NULL ? userdata->type : NULL;
}

handle *handle_intern(lua_State *L, const handle_type *type, void *id) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &interned_key);
    lua_rawgetp(L, -1, id);
    reference *known = to_reference(L, -1);
    handle *self = known != NULL && known->type == type ? handle_behind(known) : NULL;
    if (self == NULL) {
        lua_pop(L, 1);
        self = handle_new(L, type, 0);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, id);
        handle_open(self, id, NULL, 0);
    }
    lua_remove(L, -2);
    return self;
}

/* bind(handle, object): from now on `object` stands for `handle`, and each keeps the other alive */
static int core_bind(lua_State *L) {
    luaL_argexpected(L, to_reference(L, 1) != NULL, 1, "OpenCL object");
    lua_settop(L, 2);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &bound_key);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 1);
    lua_rawset(L, -3);
    lua_settop(L, 2);
    lua_setiuservalue(L, 1, NOTES_SLOT);
    return 0;
}

/* handleOf(object) -> handle | nil */
static int core_handle_of(lua_State *L) {
    lua_settop(L, 1);
    push_bound(L, 1);
    return 1;
}

/* The state is older than every handle, so lua_close finalizes it after them. What is left by then was made
 * by a finalizer, or lost its own. */
static int state_close(lua_State *L) {
    handle_close_all(lua_touserdata(L, 1));
    return 0;
}

static void register_weak_table(lua_State *L, const void *key, const char *mode) {
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

void open_userdata(lua_State *L) {
    static const luaL_Reg functions[] = {{"bind", core_bind}, {"handleOf", core_handle_of}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    register_weak_table(L, &interned_key, "v");
    register_weak_table(L, &bound_key, "k");
    module_state *state = lua_newuserdatauv(L, sizeof *state, 0);
    *state = (module_state){0};
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, state_close);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &state_key);
}
