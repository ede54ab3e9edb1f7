/* OpenCL C's scalar and vector types, and their conversion to and from Lua values. */
#ifndef CLINFO_ELEMENT_H
#define CLINFO_ELEMENT_H

#include "base/values.h"

/* A double16. */
#define LARGEST_ELEMENT 128

typedef enum { CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG, HALF, FLOAT, DOUBLE } scalar_kind;

/* The alignment makes it four bytes long, which one instruction copies. */
typedef struct element_type {
    _Alignas(4) unsigned char scalar; /* a scalar_kind */
    unsigned char width;              /* 1 for a scalar */
    unsigned char size; /* in bytes, where 3 components take the room of 4; 0 if the type is not known */
} element_type;

/* The type that OpenCL C calls `name`; its size is 0 if there is none. */
element_type element_parse(const char *name);
element_type element_check(lua_State *L, int index);
description element_name(element_type type);

/* Converts the number, or list of numbers, at `index`. It allocates nothing, and returns false if the value
 * is of another kind or would not survive. */
bool element_store(lua_State *L, int index, element_type type, void *out);

/* Says why element_store refused a value: "expected an integer from 0 to 255 (uchar), got 2.5". */
typedef struct complaint {
    char text[192];
} complaint;
complaint element_complain(lua_State *L, int index, element_type type);

/* A vector is pushed as a new list, after its bytes have been read. */
void element_push(lua_State *L, element_type type, const void *bytes);

/* Converts `count` scalars from the start of the table at `index`. Returns how many it could. */
size_t scalars_store(lua_State *L, int index, scalar_kind scalar, size_t count, void *out);

/* Fills the table on top of the stack, which must have room for them, with `count` scalars. */
void scalars_push(lua_State *L, scalar_kind scalar, size_t count, const void *bytes);

#endif
