/* OpenCL C's scalar and vector types, and their conversion to and from Lua values. */
#ifndef CLINFO_ELEMENT_H
#define CLINFO_ELEMENT_H

#include "base/values.h"

/* A double16. */
#define LARGEST_ELEMENT 128

typedef enum {
    CHAR,
    UCHAR,
    SHORT,
    USHORT,
    INT,
    UINT,
    LONG,
    ULONG,
    HALF,
    FLOAT,
    DOUBLE,
    COMPOUND
} scalar_kind;

typedef struct element_type {
    unsigned char scalar; /* a scalar_kind */
    unsigned char width;  /* 1 unless it is a vector */
    uint32_t size;        /* in bytes, where 3 components take the room of 4; 0 if the type is not known */
    const struct layout *layout; /* of a COMPOUND, which the functions here do not take; see layout.h */
} element_type;

/* The type that OpenCL C calls `name`; its size is 0 if there is none. */
element_type element_parse(const char *name);
description element_name(element_type type);

static inline bool are_same_but_for_sign(scalar_kind a, scalar_kind b) {
    return a == b || (a < HALF && b < HALF && a / 2 == b / 2);
}

/* Converts the number, or list of numbers, at `index`. It allocates nothing, and returns false if the value
 * is of another kind or would not survive. */
bool element_store(lua_State *L, int index, element_type type, void *out);

/* Says why element_store refused a value: "expected an integer from 0 to 255 (uchar), got 2.5". */
typedef struct complaint {
    char text[384];
} complaint;
complaint element_complain(lua_State *L, int index, element_type type);

/* A vector is pushed as a new list, after its bytes have been read. */
void element_push(lua_State *L, element_type type, const void *bytes);

/* Converts `count` scalars from the start of the table at `index`. Returns how many it could. */
size_t scalars_store(lua_State *L, int index, scalar_kind scalar, size_t count, void *out);

/* Fills the table on top of the stack, which must have room for them, with `count` scalars. */
void scalars_push(lua_State *L, scalar_kind scalar, size_t count, const void *bytes);

#endif
