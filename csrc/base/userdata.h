/* Which Lua value stands for which handle. A script holds a small userdata that points at the handle, or a
 * table that was bound to such a userdata. */
#ifndef CLINFO_BASE_USERDATA_H
#define CLINFO_BASE_USERDATA_H

#include "base/error.h"
#include "base/handle.h"

/* What the userdata holds. */
typedef struct reference {
    const void *mark; /* tells our userdata from others faster than a metatable would */
    const handle_type *type;
    module_state *state;
    handle *handle;
    const struct reference *finalized; /* the one whose finalizer frees `handle`: itself, or its parent's */
} reference;

/* Its user values. */
enum {
    OWNER_SLOT = 1, /* the object that it keeps alive */
    NOTES_SLOT,     /* what the Lua side knows about it; see notes.c */
    BATCH_SLOT      /* of a queue or a context: the batch in which its next event will lie */
};

/* Pushes a new, closed handle that keeps the value at `owner` alive (0 for none). */
void *handle_new(lua_State *L, const handle_type *type, int owner);

/* Pushes scratch memory and then a list of `count` closed handles; the scratch, which is returned, points at
 * each. */
void *handle_new_list(lua_State *L, const handle_type *type, cl_uint count, int owner);

/* A finalizer costs as much as the rest of a launch, so the handles of an embedded type have none: they lie
 * in their parent's memory and are collected with it. Three functions make one. */

/* Notes the type's metatable on the new parent on top of the stack, where it is found faster than in the
 * registry. */
void handle_prepare_to_embed(lua_State *L, const handle_type *type);

/* Pushes a userdata that names no handle yet. */
reference *handle_new_blank(lua_State *L, const handle_type *type);

/* Makes `blank` name `self`, and pops the parent's userdata from just above it. Allocates nothing. */
void handle_embed(lua_State *L, reference *blank, const reference *parent, handle *self);

/* Pushes the one userdata that stands for `id`, making and opening it if need be. */
handle *handle_intern(lua_State *L, const handle_type *type, void *id);

/* The type of a userdata of ours, open or not; else NULL. */
const handle_type *handle_type_of(lua_State *L, int index);

/* The userdata at `index` if it is one of ours; else NULL. The first is for a caller that has its address. */
extern const char handle_mark;
static inline reference *as_reference(lua_State *L, int index, reference *userdata) {
    bool is_ours =
        userdata != NULL && lua_rawlen(L, index) == sizeof *userdata && userdata->mark == &handle_mark;
    return is_ours ? userdata : NULL;
}
static inline reference *to_reference(lua_State *L, int index) {
    return as_reference(L, index, lua_touserdata(L, index));
}

/* As to_reference, but a table that was given to core.bind stands for its userdata. */
reference *find_reference(lua_State *L, int index);

/* The open handle behind a userdata of ours that something keeps alive, or NULL if it was released. */
static inline handle *handle_behind(const reference *self) {
    bool exists = !self->state->is_closed && self->finalized->handle != NULL;
    return exists && self->handle->is_open ? self->handle : NULL;
}

/* Pushes the core table of this Lua state, and returns its type: nil until remember_core has been called. */
int push_core(lua_State *L);
void remember_core(lua_State *L);

#endif
