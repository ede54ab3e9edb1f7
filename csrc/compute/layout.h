/* Structs and C arrays as a device lays them out, and the conversion of any element to and from a Lua value.
 */
#ifndef CLINFO_COMPUTE_LAYOUT_H
#define CLINFO_COMPUTE_LAYOUT_H

#include "compute/element.h"

/* The type that the value at `index` names or describes: a name such as "float4", or a clinfo.Element. That
 * record keeps its layout alive, so whatever stores the result must have the record among its notes. */
element_type element_check(lua_State *L, int index);
description type_name_of(element_type type);

/* Where the last of the known members ends. */
size_t layout_extent(const struct layout *self);

/* Why a value was refused. */
typedef struct refusal {
    complaint reason;
    char path[96];      /* to the part that is wrong, such as ".bias[2]"; empty if it is the whole */
    bool is_new_member; /* the reason is a name that the layout does not have */
} refusal;

/* Converts the value at `index`, or only checks it if `out` is NULL. Members that it leaves out become zero.
 * It runs no Lua code. On failure `out` may be partly written. */
bool value_store(lua_State *L, int index, element_type type, void *out, refusal *why);
complaint explain_refusal(const refusal *why);

/* Pushes a number or a new table. The bytes are copied before a finalizer could free them. */
void value_push(lua_State *L, element_type type, const void *bytes);

#endif
