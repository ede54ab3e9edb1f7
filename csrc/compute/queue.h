/* Command queues, and the steps that every command shares. */
#ifndef CLINFO_QUEUE_H
#define CLINFO_QUEUE_H

#include "compute/event.h"

typedef struct queue {
    handle base;
    cl_uint member; /* its device's place in the context */
    lane lane;
    bool cannot_defer; /* see quirks.lua */
} queue;

extern const handle_type queue_type;

/* One command on its way to the queue at stack index 1. */
typedef struct command {
    queue *queue;
    context *context;
    event *event; /* NULL if the script wants none */
    bool needs_id;
    cl_event id;
    cl_uint wait_count;
    cl_event *wait_list;
} command;

/* The three last arguments of each clEnqueue call. */
#define COMMAND_EVENTS(self) (self).wait_count, (self).wait_list, (self).needs_id ? &(self).id : NULL

/* Does all of a command's allocating, leaves the closed event on top of the stack, and checks the queue and
 * the list of events at `wait_index` (0 for none). */
void command_begin(lua_State *L, command *self, int wait_index, bool wants_event);

/* Raises if the driver refused; else opens the event, which holds `host_memory` (may be NULL) while it runs.
 */
void command_end(lua_State *L, command *self, const char *call, cl_int status, handle *host_memory);

/* Ends a command as a marker, which does nothing but take its turn. */
void command_mark(lua_State *L, command *self);

#define CL_ENQUEUE(L, self, host_memory, function, ...)                                                      \
    command_end(L, &(self), #function,                                                                       \
                CL_FUNCTION(L, function)((self).queue->base.id, __VA_ARGS__, COMMAND_EVENTS(self)),          \
                host_memory)

#endif
