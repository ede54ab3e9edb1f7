/* Waiting for commands. Behind a blocker (see blocker.h) a wait gives up rather than last for ever. */
#ifndef CLINFO_COMPUTE_WAIT_H
#define CLINFO_COMPUTE_WAIT_H

#include "base/error.h"
#include "compute/flight.h"

/* Each raises if the command failed or the wait gave up. False says that a signal handler has set a Lua hook,
 * as the interpreter's does for Ctrl-C; the caller then ends with wait_again. */
bool wait_for_event(lua_State *L, flight *owner, cl_event id);
bool wait_for_lane(lua_State *L, lane *self);

/* Waits for the command, also past a signal, and gives CL_COMPLETE or the error with which it failed. */
cl_int wait_for_outcome(lua_State *L, flight *owner, cl_event id);

/* Raises `problem`, and below it the error with which a command has failed. */
_Noreturn void fail_with_outcome(lua_State *L, const char *problem, cl_int outcome);

/* Calls the waiting method again on the object at index 1. The hook runs first, and may raise. */
int wait_again(lua_State *L, lua_CFunction method);

/* Waits until every command that is left is held up by a blocker. */
void wait_until_still(flight *owner);

#endif
