/* The type, extension and version tests of live platforms and devices. */
#include <string.h>

#include "query/info.h"
#include "query/platform.h"

#define SPACE " \t\r\n\v\f"

/* A failed query gives the empty string, which passes no test. */
static const char *ask_text(lua_State *L, cl_uint platform_code, cl_uint device_code) {
    const char *text;
    size_t size;
    cl_uint code = handle_type_of(L, 1) == &platform_type ? platform_code : device_code;
    return info_push_bytes(L, 1, code, &text, &size) == CL_SUCCESS ? text : "";
}

/* hasType(device, mask) -> whether any bit matches */
static int core_has_type(lua_State *L) {
    handle_check(L, 1, &device_type);
    cl_device_type type;
    info_integer(L, 1, CL_DEVICE_TYPE, sizeof type, &type);
    lua_pushboolean(L, (type & (cl_device_type)check_integer(L, 2, "the mask")) != 0);
    return 1;
}

/* hasExtension(handle, name) -> whether the whole name is listed */
static int core_has_extension(lua_State *L) {
    size_t length;
    const char *name = check_string(L, 2, "the extension", &length);
    const char *word = ask_text(L, CL_PLATFORM_EXTENSIONS, CL_DEVICE_EXTENSIONS);
    bool found = false;
    while (!found && *(word += strspn(word, SPACE)) != '\0') {
        size_t span = strcspn(word, SPACE);
        found = span == length && memcmp(word, name, length) == 0;
        word += span;
    }
    lua_pushboolean(L, found);
    return 1;
}

/* Steps over `word` and the spaces after it, if the text starts with it. */
static bool skip_word(const char **text, const char *word) {
    size_t length = strlen(word);
    if (strncmp(*text, word, length) != 0)
        return false;
    *text += length + strspn(*text + length, " ");
    return true;
}

/* Steps over a number of one to three digits; -1 for anything else. */
static int read_number(const char **text) {
    size_t digits = strspn(*text, "0123456789");
    if (digits == 0 || digits > 3)
        return -1;
    int number = 0;
    while (digits-- > 0)
        number = number * 10 + *(*text)++ - '0';
    return number;
}

/* Accepts exactly the texts that lua/clinfo/model/version.lua does. */
static bool parse_version(const char *text, int *major, int *minor) {
    text += strspn(text, SPACE);
    if (!skip_word(&text, "OpenCL "))
        return false;
    skip_word(&text, "C ");
    *major = read_number(&text);
    if (*major < 0 || *text++ != '.')
        return false;
    *minor = read_number(&text);
    return *minor >= 0;
}

/* isAtLeast(handle, major, minor) -> boolean; false for a malformed version */
static int core_is_at_least(lua_State *L) {
    lua_Integer wanted_major = check_integer(L, 2, "the major version");
    lua_Integer wanted_minor = check_integer(L, 3, "the minor version");
    int major, minor;
    lua_pushboolean(L, parse_version(ask_text(L, CL_PLATFORM_VERSION, CL_DEVICE_VERSION), &major, &minor) &&
                           (major > wanted_major || (major == wanted_major && minor >= wanted_minor)));
    return 1;
}

void open_filter(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"hasType", core_has_type},
        {"hasExtension", core_has_extension},
        {"isAtLeast", core_is_at_least},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
