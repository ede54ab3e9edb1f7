/* The shared arrays that a kernel can reach: its arguments, and those that it finds through pointers. */
#ifndef CLINFO_COMPUTE_REACHABLE_H
#define CLINFO_COMPUTE_REACHABLE_H

#include "compute/kernel.h"
#include "compute/queue.h"

/* They come before and after the driver takes a launch. `notes` is the stack index of the kernel's notes. */
void reachable_lend(lua_State *L, const kernel *target, int notes, command *launch);
void reachable_note_use(lua_State *L, const kernel *target, int notes, const command *launch);

/* Gives the handle a new kernel of the driver, with all that was set but the argument at `offset`. On NVIDIA
 * nothing else makes a parameter take a buffer after a shared array. */
void reachable_renew_kernel(lua_State *L, kernel *self, cl_uint offset, int notes);

#endif
