/* Contexts: the root of everything that a driver makes. */
#ifndef CLINFO_CONTEXT_H
#define CLINFO_CONTEXT_H

#include "base/object.h"
#include "compute/flight.h"
#include "compute/pool.h"

/* A device of a context, with the limits of a launch. */
typedef struct member {
    handle *device; /* held */
    size_t group_size, item_sizes[3];
    size_t largest_global, largest_offset;
    size_t largest_argument;
    cl_ulong local_memory;
} member;

typedef struct context {
    handle base;
    member *members;
    cl_uint member_count;
    flight flight;
    pool pool;
    bool has_listeners;
    bool must_allocate_at_once; /* so that the driver can still report that memory has run out */
    lua_Integer batch_count;    /* of events, so far */
    bool is_in_library_cache;   /* see exit.h */

    /* See quirks.lua. */
    bool commands_retain_nothing, fails_on_many_groups, takes_any_group_size, races_on_failure;
    bool doubles_local_memory, keeps_shared_arguments;
} context;

extern const handle_type context_type;

static inline context *check_context(lua_State *L, int index) {
    return handle_check(L, index, &context_type);
}

static inline context *context_of(const handle *self) {
    while (self->type != &context_type)
        self = self->parent;
    return (context *)self;
}

/* The open handle at `index`, which must belong to `owner`. */
void *check_in_context(lua_State *L, int index, const handle_type *type, const context *owner);

/* The place in `members` of the device at `index`. */
cl_uint check_member(lua_State *L, int index, const context *owner);

/* The `linger` hook of a type whose destruction calls finish_queues. */
bool linger_while_blocked(handle *self);

/* The `linger` hook of a type that commands use, and that a sound driver retains for them. */
bool linger_unless_retained(handle *self);

/* Calls the listeners of the events that are over. That may run any Lua code, so it comes last. */
void tell_listeners(lua_State *L, const context *owner);

#endif
