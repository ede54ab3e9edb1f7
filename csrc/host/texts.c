/* Lists of texts, between Lua and the system. */
#include "host/texts.h"

#include <string.h>

#include "base/values.h"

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

char **check_words(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TTABLE);
    size_t count = (size_t)lua_rawlen(L, index);
    luaL_argcheck(L, count > 0, index, "no program");
    char **words = (char **)lua_newuserdatauv(L, (count + 1) * sizeof(char *), 0);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        words[i] = (char *)check_string(L, lua_gettop(L), "an argument", NULL); /* the table keeps it alive */
        lua_pop(L, 1);
    }
    words[count] = NULL;
    return words;
}
