/* The user events of one context that are not set yet. */
#include "compute/blocker.h"

#include <stdlib.h>

/* Far more than can fail while one earlier command still runs. */
#define MOST_FAILED_EVENTS 4096

typedef struct held_event {
    struct held_event *next;
    cl_event id;
    standing place;
} held_event;

/* The query alone is no synchronisation point, so a complete command is also waited for, which returns at
 * once. Only that wait reveals a failure on Intel's CPU runtime. */
cl_int event_status(cl_event id, cl_int *status) {
    cl_int result =
        opencl.clGetEventInfo(id, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof *status, status, NULL);
    if (result != CL_SUCCESS || *status != CL_COMPLETE)
        return result;
    result = opencl.clWaitForEvents(1, &id);
    if (result != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
        return result;
    *status = result;
    return CL_SUCCESS;
}

bool event_has_ended(cl_event id) {
    cl_int status;
    return event_status(id, &status) == CL_SUCCESS && status <= CL_COMPLETE;
}

void hold_while_blocked(blockers *self, cl_event id, standing place) {
    held_event *kept = self->count > 0 ? malloc(sizeof *kept) : NULL;
    if (kept == NULL || opencl.clRetainEvent(id) != CL_SUCCESS) {
        free(kept);
        return;
    }
    *kept = (held_event){self->held, id, place};
    self->held = kept;
}

static void drop_first(held_event **list) {
    held_event *dropped = *list;
    *list = dropped->next;
    opencl.clReleaseEvent(dropped->id);
    free(dropped);
}

/* Takes an event out of the held ones. One that has failed joins the failed ones instead of being released.
 */
static void let_go(blockers *self, held_event **link, cl_int status) {
    if (status >= CL_COMPLETE) {
        drop_first(link);
        return;
    }
    held_event *failed = *link;
    *link = failed->next;
    failed->next = NULL;
    *(self->oldest_failed == NULL ? &self->oldest_failed : &self->newest_failed->next) = failed;
    self->newest_failed = failed;
    if (self->failed_count < MOST_FAILED_EVENTS)
        self->failed_count++;
    else
        drop_first(&self->oldest_failed);
}

void drop_failed_events(blockers *self) {
    for (; self->oldest_failed != NULL; self->failed_count--)
        drop_first(&self->oldest_failed);
}

/* Some drivers call a running command submitted, and others a blocked one. */
static work_state state_of(const held_event *self, cl_int status) {
    if (status <= CL_RUNNING || self->place == BEFORE_BLOCKERS)
        return WORK_MOVES;
    return status == CL_SUBMITTED && self->place == BESIDE_BLOCKERS ? WORK_MAY_MOVE : WORK_STANDS_STILL;
}

/* It lets go of the events that have ended. */
work_state look_at_work(blockers *self) {
    work_state most = WORK_STANDS_STILL;
    for (held_event **link = &self->held; *link != NULL;) {
        cl_int status = CL_QUEUED;
        bool is_known = event_status((*link)->id, &status) == CL_SUCCESS;
        work_state state = is_known ? state_of(*link, status) : WORK_STANDS_STILL;
        most = state > most ? state : most;
        if (is_known && status <= CL_COMPLETE)
            let_go(self, link, status);
        else
            link = &(*link)->next;
    }
    return most;
}

bool user_event_add(blockers *self, cl_event id, unset_event **owner) {
    unset_event *event = malloc(sizeof *event);
    if (event == NULL)
        return false;
    *event = (unset_event){.next = self->unset, .owner = owner, .watch.user_event = id};
    self->unset = *owner = event;
    exit_watch_add(&event->watch);
    return true;
}

cl_int user_event_set(blockers *self, unset_event *event, cl_int status) {
    unset_event **link = &self->unset;
    while (*link != event)
        link = &(*link)->next;
    *link = event->next;
    *event->owner = NULL;
    self->count -= event->is_blocker;
    exit_watch_remove(&event->watch);
    cl_int result = opencl.clSetUserEventStatus(event->watch.user_event, status);
    free(event);
    while (self->count == 0 && self->held != NULL) {
        cl_int outcome = CL_QUEUED;
        event_status(self->held->id, &outcome);
        let_go(self, &self->held, outcome);
    }
    look_at_work(self);
    return result;
}

void user_events_abandon(blockers *self) {
    while (self->unset != NULL)
        user_event_set(self, self->unset, CL_COMPLETE);
}
