/* Texts from the system, as a Lua list. */
#include "host/texts.h"

#include <string.h>

bool push_texts(lua_State *L, text_source *source, const char *subject) {
    char first_room[4096];
    os_texts texts = {first_room, sizeof first_room, 0};
    for (;;) {
        if (!source(subject, &texts))
            return false;
        if (texts.size <= texts.room)
            break;
        texts = (os_texts){lua_newuserdatauv(L, texts.size, 0), texts.size, 0};
    }
    lua_newtable(L);
    lua_Integer count = 0;
    for (const char *text = texts.start; text < texts.start + texts.size; text += strlen(text) + 1) {
        lua_pushstring(L, text);
        lua_rawseti(L, -2, ++count);
    }
    return true;
}
