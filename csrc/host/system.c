/* The process's surroundings and its libraries, for the Lua side. */
#include <string.h>

#include "base/values.h"
#include "host/texts.h"
#include "os/file.h"
#include "os/library.h"
#include "os/process.h"

/* clock() -> monotonic seconds */
static int core_clock(lua_State *L) {
    lua_pushnumber(L, os_clock());
    return 1;
}

/* isLoaded() -> whether OpenCL has been started in this process */
static int core_is_loaded(lua_State *L) {
    lua_pushboolean(L, loader_is_started());
    return 1;
}

/* setVariable(name, value or nil) */
static int core_set_variable(lua_State *L) {
    const char *name = check_string(L, 1, "the name", NULL);
    os_set_variable(name, lua_isnoneornil(L, 2) ? NULL : check_string(L, 2, "the value", NULL));
    return 0;
}

static int return_first_text(lua_State *L, text_source *source, const char *subject) {
    if (push_texts(L, source, subject))
        lua_rawgeti(L, -1, 1);
    else
        lua_pushnil(L);
    return 1;
}

/* getVariable(name) -> its value | nil */
static int core_get_variable(lua_State *L) {
    return return_first_text(L, os_get_variable, check_string(L, 1, "the name", NULL));
}

static bool list_variables(const char *unused, os_texts *settings) {
    (void)unused;
    return os_list_variables(settings);
}

/* variables() -> the environment, by name */
static int core_variables(lua_State *L) {
    bool is_listed = push_texts(L, list_variables, NULL);
    lua_newtable(L);
    for (lua_Integer i = 1; is_listed && i <= (lua_Integer)lua_rawlen(L, -2); i++) {
        lua_rawgeti(L, -2, i);
        const char *setting = lua_tostring(L, -1);
        lua_pop(L, 1); /* the list keeps it alive */
        size_t length = strcspn(setting, "=");
        lua_pushlstring(L, setting, length);
        lua_pushstring(L, setting[length] == '=' ? setting + length + 1 : "");
        lua_rawset(L, -3);
    }
    return 1;
}

static bool list_arguments(const char *unused, os_texts *words) {
    (void)unused;
    return os_list_arguments(words);
}

/* commandLine() -> words | nothing */
static int core_command_line(lua_State *L) {
    return push_texts(L, list_arguments, NULL);
}

static bool find_program(const char *unused, os_texts *path) {
    (void)unused;
    return os_program_path(path);
}

/* programPath() -> path | nil */
static int core_program_path(lua_State *L) {
    return return_first_text(L, find_program, NULL);
}

static bool convert(const char *text, os_texts *converted) {
    os_from_code_page(text, converted);
    return true;
}

/* fromCodePage(text) -> UTF-8 */
static int core_from_code_page(lua_State *L) {
    return return_first_text(L, convert, check_string(L, 1, "the text", NULL));
}

/* isLibraryLoaded(name) -> boolean */
static int core_is_library_loaded(lua_State *L) {
    lua_pushboolean(L, os_is_library_loaded(check_string(L, 1, "the name", NULL)));
    return 1;
}

/* loadLibrary(name) -> its file | nil, the linker's reason */
static int core_load_library(lua_State *L) {
    char text[OS_PATH_SIZE];
    bool loaded = os_load_library(check_string(L, 1, "the name", NULL), text, sizeof text);
    lua_pushnil(L);
    lua_pushstring(L, text);
    return loaded ? 1 : 2;
}

/* hideDriver(library) -> boolean */
static int core_hide_driver(lua_State *L) {
    lua_pushboolean(L, os_hide_driver(check_string(L, 1, "the library", NULL)));
    return 1;
}

void open_system(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"clock", core_clock},
        {"isLoaded", core_is_loaded},
        {"setVariable", core_set_variable},
        {"getVariable", core_get_variable},
        {"variables", core_variables},
        {"commandLine", core_command_line},
        {"programPath", core_program_path},
        {"fromCodePage", core_from_code_page},
        {"isLibraryLoaded", core_is_library_loaded},
        {"loadLibrary", core_load_library},
        {"hideDriver", core_hide_driver},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    lua_pushstring(L, os_name);
    lua_setfield(L, -2, "system");
    lua_pushstring(L, os_loader_name());
    lua_setfield(L, -2, "loaderName");
    lua_pushstring(L, os_preloaded_driver());
    lua_setfield(L, -2, "preloadedDriver");
}
