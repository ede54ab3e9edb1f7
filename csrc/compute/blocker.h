/* The user events of one context that are not set yet.
 *
 * A blocker is such an event that a command waits for. Only the script can set it, so a blocking call could
 * wait for ever. A driver does not tell which commands a blocker holds up, and some add dependencies between
 * queues. So while a context has any blocker, its waits poll and give up, and objects that would have to wait
 * before they are destroyed linger instead. */
#ifndef CLINFO_COMPUTE_BLOCKER_H
#define CLINFO_COMPUTE_BLOCKER_H

#include "base/exit.h"

typedef struct unset_event {
    struct unset_event *next;
    struct unset_event **owner; /* the pointer to this in its event, which becomes NULL when it is set */
    exit_watch watch;
    bool is_blocker;
} unset_event;

typedef struct blockers {
    size_t count;
    unset_event *unset; /* blockers or not */
    struct held_event *held;

    /* PoCL fails a command at once, but still tells its event when the commands before it end. */
    struct held_event *oldest_failed, *newest_failed;
    size_t failed_count;
} blockers;

/* Records a new user event in `*owner`. False without memory. */
bool user_event_add(blockers *self, cl_event id, unset_event **owner);

/* Sets the event's status, and frees the record. */
cl_int user_event_set(blockers *self, unset_event *event, cl_int status);

/* Completes them all. They do not fail, since drivers crash on failed events, and the commands behind them
 * hold all that they use. */
void user_events_abandon(blockers *self);

/* How a command stands to the blockers, as far as the script has said. */
typedef enum {
    BEFORE_BLOCKERS, /* it was enqueued while there was none, so it will end */
    BESIDE_BLOCKERS, /* only a dependency that the driver has added can hold it up */
    BEHIND_BLOCKERS  /* its queue has waited for events since there is one */
} standing;

/* For a context that closes, once its queues are finished. */
void drop_failed_events(blockers *self);

/* Keeps a command's event while the context has a blocker. That lets a wait see whether anything moves; and
 * PoCL crashes when a failing user event fails a command whose event nobody holds. */
void hold_while_blocked(blockers *self, cl_event id, standing place);

typedef enum { WORK_STANDS_STILL, WORK_MAY_MOVE, WORK_MOVES } work_state;

/* Whether a held command runs, or has ended since the last look. */
work_state look_at_work(blockers *self);

/* The command's execution status. Once that is CL_COMPLETE, the host sees all that the command wrote. */
cl_int event_status(cl_event id, cl_int *status);

/* Whether the command has completed or failed. */
bool event_has_ended(cl_event id);

#endif
