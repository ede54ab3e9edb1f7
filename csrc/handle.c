/* Ownership and release: one mechanism for every object that the core hands to Lua. */
#include "handle.h"

#include <stdlib.h>
#include <string.h>

#include "core.h"
#include "remote.h"

/* Garbage outside Lua's heap that is never worth a full collection. */
#define TOLERATED_BYTES ((size_t)64 << 20)

const char handle_mark;

/* Registry keys: the state, id -> userdata (weak values), bound object -> userdata (weak keys). */
static const char state_key, interned_key, bound_key;

static void link_into(handle **list, handle *self) {
    self->link = list;
    self->next = *list;
    if (*list != NULL)
        (*list)->link = &self->next;
    *list = self;
}

static void unlink_handle(handle *self) {
    if (self->link == NULL)
        return;
    *self->link = self->next;
    if (self->next != NULL)
        self->next->link = self->link;
    self->link = NULL;
}

static void free_if_unused(handle *self) {
    if (self->holds == 0 && !self->has_userdata && !self->type->is_embedded) {
        unlink_handle(self);
        free(self);
    }
}

static bool may_call_hooks(const handle *self) {
    return !loader_forked || self->needs_no_driver;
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
    handle *self = calloc(1, type->size);
    if (self == NULL)
        fail(L, "not enough memory");
    self->type = type;
    self->state = state;
    self->has_userdata = true;
    link_into(&state->retired, self);
    return userdata->handle = self;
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

void handle_open(handle *self, void *id, handle *parent, size_t bytes) {
    self->id = id;
    self->parent = parent;
    self->bytes = bytes;
    self->state->bytes += bytes;
    self->is_open = true;
    handle_hold(self);
    if (parent != NULL)
        handle_hold(parent);
    unlink_handle(self);
    link_into(parent != NULL ? &parent->children : &self->state->roots, self);
}

static void release_all(handle **list) {
    while (*list != NULL)
        handle_release(*list); /* NOLINT(clang-analyzer-unix.Malloc): each one unlinks itself */
}

void handle_release(handle *self) {
    if (!self->is_open)
        return;
    self->is_open = false;
    unlink_handle(self);
    if (!self->type->is_embedded)
        link_into(&self->state->retired, self);
    if (self->type->close != NULL && may_call_hooks(self))
        self->type->close(self);
    release_all(&self->children);
    handle_drop(self);
}

void handle_drop(handle *self) {
    if (self->holds == 1 && self->type->linger != NULL && may_call_hooks(self) && self->type->linger(self))
        return;
    if (--self->holds > 0)
        return;
    if (self->type->destroy != NULL && may_call_hooks(self))
        self->type->destroy(self);
    if (self->type->forget != NULL)
        self->type->forget(self);
    module_state *state = self->state;
    state->bytes -= self->bytes;
    if (state->settled_bytes > state->bytes)
        state->settled_bytes = state->bytes;
    handle *parent = self->parent;
    self->id = NULL;
    free_if_unused(self);
    if (parent != NULL)
        handle_drop(parent);
}

void handle_make_room(lua_State *L, module_state *state, size_t bytes) {
    size_t garbage = state->bytes - state->settled_bytes + bytes;
    if (garbage <= TOLERATED_BYTES || garbage <= state->settled_bytes)
        return;
    /* A full collection costs in proportion to Lua's heap, and a host that stopped the collector meant it. */
    if (lua_gc(L, LUA_GCISRUNNING) != 1 || garbage / 1024 <= (size_t)lua_gc(L, LUA_GCCOUNT))
        return;
    lua_gc(L, LUA_GCCOLLECT);
    state->settled_bytes = state->bytes;
}

/* Pushes the userdata that the value at `index` was bound to, or nil. */
static void push_bound(lua_State *L, int index) {
    index = lua_absindex(L, index);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &bound_key);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    lua_remove(L, -2);
}

static reference *find_reference(lua_State *L, int index) {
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

HOT_PATH void *handle_check(lua_State *L, int index, const handle_type *type) {
    reference *userdata = find_reference(L, index);
    if (userdata == NULL || (type != NULL && userdata->type != type))
        fail(L, "%s expected, got %s", type != NULL ? type->name : "OpenCL object", describe(L, index).text);
    handle *self = handle_behind(userdata);
    if (self == NULL)
        fail(L, "this %s was released", userdata->type->name);
    if (!may_call_hooks(self))
        fail(L, FORKED_MESSAGE);
    if (!self->needs_no_driver && remote_is_in_use)
        remote_check(L, self);
    return self;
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
    handle *self = userdata->handle;
    handle_release(self);
    userdata->handle = NULL;
    self->has_userdata = false;
    free_if_unused(self);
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

static void check_userdata(lua_State *L, int index) {
    if (to_reference(L, index) == NULL)
        fail(L, "OpenCL object expected, got %s", describe(L, index).text);
}

/* bind(handle, object): from now on `object` stands for `handle`, and each keeps the other alive */
static int core_bind(lua_State *L) {
    check_userdata(L, 1);
    lua_settop(L, 2);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &bound_key);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 1);
    lua_rawset(L, -3);
    lua_settop(L, 2);
    lua_setiuservalue(L, 1, NOTES_SLOT);
    return 0;
}

/* note(handle, value) -> handle; notesOf gives the value back */
static int core_note(lua_State *L) {
    check_userdata(L, 1);
    lua_settop(L, 2);
    lua_setiuservalue(L, 1, NOTES_SLOT);
    return 1;
}

/* specialize(handle, metatable) -> handle; the metatable is a copy of its type's */
static int core_specialize(lua_State *L) {
    check_userdata(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    lua_setmetatable(L, 1);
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

/* handleOf(object) -> handle | nil */
static int core_handle_of(lua_State *L) {
    lua_settop(L, 1);
    push_bound(L, 1);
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

/* The state is older than every handle, so lua_close finalizes it after them. What is left by then was made
 * by a finalizer, or lost its own. */
static int state_close(lua_State *L) {
    module_state *state = lua_touserdata(L, 1);
    release_all(&state->roots);
    for (handle *self = state->retired, *next; self != NULL; self = next) {
        next = self->next;
        free(self);
    }
    state->retired = NULL;
    state->is_closed = true;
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

void open_handle(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"bind", core_bind},
        {"note", core_note},
        {"specialize", core_specialize},
        {"check", core_check},
        {"notesOf", core_notes_of},
        {"handleOf", core_handle_of},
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
