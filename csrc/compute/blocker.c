/* The user events of one context that are not set yet. */
#include "compute/blocker.h"

#include <stdlib.h>

typedef struct held_event {
    struct held_event *next;
    cl_event id;
} held_event;

bool event_has_ended(cl_event id) {
    cl_int status;
    return event_status(id, &status) == CL_SUCCESS && status <= CL_COMPLETE;
}

void hold_while_blocked(blockers *self, cl_event id) {
    held_event *kept = self->count > 0 ? malloc(sizeof *kept) : NULL;
    if (kept == NULL || opencl.clRetainEvent(id) != CL_SUCCESS) {
        free(kept);
        return;
    }
    *kept = (held_event){self->held, id};
    self->held = kept;
}

/* Lets go of the events that have ended, or of all if no blocker is left. */
static void drop_held_events(blockers *self) {
    for (held_event **link = &self->held, *each; (each = *link) != NULL;) {
        if (self->count > 0 && !event_has_ended(each->id)) {
            link = &each->next;
            continue;
        }
        *link = each->next;
        opencl.clReleaseEvent(each->id);
        free(each);
    }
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
    drop_held_events(self);
    return result;
}

void user_events_abandon(blockers *self) {
    while (self->unset != NULL)
        user_event_set(self, self->unset, CL_COMPLETE);
}
