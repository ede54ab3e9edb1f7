/* Events and user events. */
#ifndef CLINFO_EVENT_H
#define CLINFO_EVENT_H

#include "compute/context.h"

/* An event lies in a batch, which is a child of the context, so it outlives its queue. The notes of a
 * launch's event are the kernel's name. */
typedef struct event {
    handle base;
    transfer transfer;
    unset_event *unset; /* of a user event, until it is set */
} event;

extern const handle_type event_type;

/* Pushes a closed event that keeps alive the queue or context at stack index 1, which the caller has checked
 * and must check again. */
event *event_push(lua_State *L, const reference *owner);

static inline void event_open(event *self, cl_event id) {
    handle_open(&self->base, id, self->base.parent, 0);
}

#endif
