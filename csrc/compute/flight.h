/* The work in flight in one context: its queues, its transfers, and the objects that must outlast them.
 * Contexts, queues and events embed these structs, so nothing here needs to know those types. */
#ifndef CLINFO_COMPUTE_FLIGHT_H
#define CLINFO_COMPUTE_FLIGHT_H

#include "base/handle.h"
#include "compute/blocker.h"

/* A queue's part. */
typedef struct lane {
    struct lane *next;
    struct flight *flight;
    exit_watch watch; /* has the queue's id */
    unsigned backlog; /* commands since the checkpoint */
    cl_event checkpoint;
    bool may_be_blocked;
    cl_event fence;        /* a marker that tells when the queue has run dry */
    bool has_passed_fence; /* it has had a command since */
} lane;

/* An event's part, while its command reads or writes host memory. */
typedef struct transfer {
    struct transfer *next;
    handle *event;       /* held while this is in the list */
    handle *host_memory; /* held; NULL once the command is known to be over */
} transfer;

/* A context's part. */
typedef struct flight {
    bool has_1_2;                                   /* the driver has OpenCL 1.2's calls */
    bool is_shared;                                 /* with the host, whose user events we cannot see */
    bool flush_runs_commands, finish_skips_flushed; /* see quirks.lua */

    lane *lanes;
    blockers blockers;
    transfer *oldest_transfer, *newest_transfer;
    handle *lingering;      /* released, and waiting for the blockers to go */
    uint64_t dropped_bytes; /* of the buffers released since the queues were last finished */
} flight;

static inline bool is_blocked(const flight *self) {
    return self->blockers.count > 0;
}

void lane_open(lane *self, flight *owner, cl_command_queue id);

/* Waits for the queue's commands, and takes it out of its flight. */
void lane_close(lane *self);

cl_int lane_flush(lane *self);
cl_int lane_finish(const lane *self);
cl_int lane_mark(const lane *self, cl_uint wait_count, const cl_event *wait_list, cl_event *id);

/* Counts one more command. Drivers keep each in memory, so a queue that is far ahead of its device waits. */
void lane_limit_backlog(lane *self);

/* Whether every queue but this one is known to have no unfinished command. It never waits. */
bool others_are_idle(const lane *self);

/* hold_while_blocked for a command of this queue. */
void lane_hold(lane *self, cl_event id);

/* Makes an unset user event a blocker. */
void add_blocker(flight *self, unset_event *event);

cl_int flush_queues(flight *self);
void finish_queues(flight *self);

/* Holds host memory until the event is over. */
void begin_transfer(flight *owner, transfer *self, handle *event, handle *host_memory);
void end_transfer(transfer *self);
void end_finished_transfers(flight *self);

/* If there is a blocker, takes over the last hold of `object`, and returns true. */
bool linger_if_blocked(flight *self, handle *object);

/* Unless there is a blocker, finishes every queue, and then drops the transfers and the lingering objects. */
void settle(flight *self);

/* Comes before an allocation, and settles if that would free much. */
void free_waste(flight *self);

#endif
