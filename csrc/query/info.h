/* Info queries, and the decoding of their bytes. */
#ifndef CLINFO_INFO_H
#define CLINFO_INFO_H

#include "base/object.h"

/* Asks the object at `index` and pushes the answer as a scratch userdata that has a NUL after its `size`
 * bytes. On failure it pushes nothing and returns the error. */
cl_int info_push_bytes(lua_State *L, int index, cl_uint code, const char **bytes, size_t *size);

/* Asks the object at `index` for an integer of `width` bytes, 4 or 8. On failure `value` is 0. */
cl_int info_integer(lua_State *L, int index, cl_uint code, size_t width, cl_ulong *value);

#endif
