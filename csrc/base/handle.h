/* Ownership and release: one mechanism for every object that the core hands to Lua.
 *
 * A handle is the C side of such an object. Handles form a tree in C memory, so a finalizer that Lua skips
 * (it does on a stack overflow or without memory) delays a release but leaves nothing dangling.
 *
 *   closed --handle_open--> open --handle_release--> released --last handle_drop--> destroyed
 *
 * Releasing ends the script's use of a handle and of its children. The resource itself goes when nothing
 * holds it any more: no child, no pending transfer. */
#ifndef CLINFO_BASE_HANDLE_H
#define CLINFO_BASE_HANDLE_H

#include <stddef.h>

#include "base/dispatch.h"

typedef struct handle handle;

typedef struct handle_type {
    const char *name;
    size_t size;               /* of the struct that starts with the handle */
    bool is_embedded;          /* its handles lie in their parent's memory; see userdata.h */
    bool is_guarded;           /* an installed driver_guard is asked before each use */
    void (*close)(handle *);   /* optional; on release, before the children */
    bool (*linger)(handle *);  /* optional; true takes over the last hold, to drop it later */
    void (*destroy)(handle *); /* optional; gives the resource back to the driver or the system */
    void (*forget)(handle *);  /* optional; frees plain memory, so it also runs in a forked child */
    cl_int (*info)(handle *, cl_uint code, size_t size, void *value, size_t *size_out); /* optional */
} handle_type;

typedef struct module_state {
    handle *roots;          /* open handles without a parent */
    handle *retired;        /* handles that are not open, yet still held or named by a userdata */
    uint64_t bytes;         /* of all handles; devices may hold more than this process can address */
    uint64_t settled_bytes; /* the least that `bytes` has been since the last collection */
    bool is_closed;
} module_state;

struct handle {
    const handle_type *type;
    module_state *state;
    void *id;
    handle *parent, *children, *next, **link;
    handle *next_lingering;
    size_t holds;
    size_t bytes; /* outside Lua's heap */
    bool is_open;
    bool has_userdata;
    bool needs_no_driver;
};

/* A new, closed handle for a userdata to name; NULL without memory. */
handle *handle_allocate(module_state *state, const handle_type *type);

/* Opens a handle once the driver has given its id. `parent` may be NULL. */
void handle_open(handle *self, void *id, handle *parent, size_t bytes);
void handle_release(handle *self);

static inline void handle_hold(handle *self) {
    self->holds++;
}
void handle_drop(handle *self);

/* Releases a handle whose userdata has been collected, and frees it once nothing holds it. */
void handle_collect(handle *self);

/* Releases and frees every handle of a Lua state that is closing. */
void handle_close_all(module_state *state);

/* False in a forked child, unless the handle needs no driver. */
static inline bool handle_may_call_driver(const handle *self) {
    return !loader_forked || self->needs_no_driver;
}

#endif
