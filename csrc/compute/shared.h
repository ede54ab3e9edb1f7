/* Shared virtual memory: the allocation under a shared array.
 *
 * A driver neither keeps such memory for a command nor tells which commands use it, so it has a list of its
 * own. Coarse-grained memory also belongs to one side at a time: to the host while it is mapped, and else to
 * the devices. It changes sides when the other needs it, once the commands on the list are over.
 *
 * A function here that takes the Lua state may wait and may raise, but runs no Lua code. */
#ifndef CLINFO_COMPUTE_SHARED_H
#define CLINFO_COMPUTE_SHARED_H

#include "compute/queue.h"

/* The handle's id is its address. */
typedef struct shared_memory {
    handle base;
    bool is_fine_grained;
    bool is_mapped;    /* or it will be, after the handover; always, if it is fine-grained */
    queue *mapper;     /* held; the script never gets this queue, so no user event holds it up */
    cl_event handover; /* the last map or unmap, until it is known to be over */
    struct use *oldest_use, *newest_use, *spare_use;
    cl_int failure; /* of a command that used it, until the script is told */
} shared_memory;

extern const handle_type shared_type;

/* Opens a new handle, in the context of `mapper`. */
void shared_allocate(lua_State *L, shared_memory *self, queue *mapper, size_t bytes, bool is_fine_grained);

/* Returns once the host may read and write it. */
void shared_reach(lua_State *L, shared_memory *self);

/* One of these two comes before a command that uses it: as the host's end of a transfer, or on a device. */
void shared_lend_to_transfer(lua_State *L, shared_memory *self);
void shared_lend_to_device(lua_State *L, shared_memory *self, command *user);

/* This comes after the driver has taken that command. */
void shared_note_use(shared_memory *self, const command *user);

#endif
