/* Texts from the system, as a Lua list. */
#ifndef CLINFO_HOST_TEXTS_H
#define CLINFO_HOST_TEXTS_H

#include <lua.h>
#include <stdbool.h>

#include "os/texts.h"

typedef bool text_source(const char *subject, os_texts *texts);

/* Returns false, with no list and with errno as the source left it, if the source does. */
bool push_texts(lua_State *L, text_source *source, const char *subject);

#endif
