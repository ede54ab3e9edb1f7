/* Checking the Lua values that the core is given, and describing them in messages. */
#ifndef CLINFO_BASE_VALUES_H
#define CLINFO_BASE_VALUES_H

#include <stdbool.h>

#include "base/error.h"

/* A few words on any value, for messages; it runs no Lua code and allocates nothing. */
typedef struct description {
    char text[64];
} description;
description describe(lua_State *L, int index);

/* `what` names the value in the message. A string is never taken for a number, nor the reverse, and one that
 * the result's type cannot hold is refused. */
lua_Integer check_integer(lua_State *L, int index, const char *what);
cl_uint check_code(lua_State *L, int index, const char *what);
intptr_t check_word(lua_State *L, int index, const char *what); /* an address or a property, of either sign */
size_t check_size(lua_State *L, int index, const char *what);
size_t optional_size(lua_State *L, int index, const char *what, size_t fallback);
const char *check_string(lua_State *L, int index, const char *what, size_t *length);

/* As luaL_fileresult, but the reason is never translated. */
int push_file_result(lua_State *L, bool succeeded, const char *path);

/* As lua_createtable, for a table that a script gets: base/printing.lua makes it print. */
void push_plain_table(lua_State *L, int items, int members);

/* Pushes scratch memory for one id per item of the list at `index`; nil counts as empty. */
void *push_id_list(lua_State *L, int index, cl_uint *count);

#endif
