/* Lists of texts, between Lua and the system. */
#ifndef CLINFO_HOST_TEXTS_H
#define CLINFO_HOST_TEXTS_H

#include <lua.h>
#include <stdbool.h>

#include "os/texts.h"

typedef bool text_source(const char *subject, os_texts *texts);

/* Returns false, with no list and with errno as the source left it, if the source does. */
bool push_texts(lua_State *L, text_source *source, const char *subject);

/* The list of strings at `index`, ended by NULL. It pushes the memory for that. */
char **check_words(lua_State *L, int index);

#endif
