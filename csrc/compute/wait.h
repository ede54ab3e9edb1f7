/* Waiting for commands. Behind a blocker (see blocker.h) a wait gives up rather than last for ever. */
#ifndef CLINFO_COMPUTE_WAIT_H
#define CLINFO_COMPUTE_WAIT_H

#include "base/error.h"
#include "compute/flight.h"

/* Each raises if the command failed or the wait gave up. */
void wait_for_event(lua_State *L, flight *owner, cl_event id);
void wait_for_lane(lua_State *L, lane *self);

#endif
