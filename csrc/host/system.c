/* The operating system's services, for the Lua side. */
#include <string.h>

#include "base/values.h"
#include "os/file.h"
#include "os/library.h"
#include "os/process.h"

/* clock() -> monotonic seconds */
static int core_clock(lua_State *L) {
    lua_pushnumber(L, os_clock());
    return 1;
}

/* isTerminal(file) -> boolean */
static int core_is_terminal(lua_State *L) {
    luaL_Stream *stream = luaL_testudata(L, 1, LUA_FILEHANDLE);
    lua_pushboolean(L, stream != NULL && stream->closef != NULL && os_is_terminal(stream->f));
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

/* variables() -> the environment, by name */
static int core_variables(lua_State *L) {
    lua_newtable(L);
    const char *setting;
    for (size_t place = 0; (setting = os_variable_at(place)) != NULL; place++) {
        size_t length = strcspn(setting, "=");
        lua_pushlstring(L, setting, length);
        lua_pushstring(L, setting[length] == '=' ? setting + length + 1 : "");
        lua_rawset(L, -3);
    }
    return 1;
}

static void set_flag(lua_State *L, const char *name, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, name);
}

/* examineFile(path) -> facts | nil, reason */
static int core_examine_file(lua_State *L) {
    os_file file;
    if (!os_examine_file(check_string(L, 1, "the path", NULL), &file))
        return push_file_result(L, false, NULL);
    lua_newtable(L);
    set_flag(L, "isFolder", file.is_folder);
    set_flag(L, "isRegular", file.is_regular);
    set_flag(L, "isReadable", file.is_readable);
    set_flag(L, "isWritable", file.is_writable);
    lua_pushinteger(L, file.size);
    lua_setfield(L, -2, "size");
    lua_pushinteger(L, file.modified);
    lua_setfield(L, -2, "modified");
    lua_pushstring(L, file.group[0] != '\0' ? file.group : NULL);
    lua_setfield(L, -2, "group");
    lua_pushstring(L, file.real_path);
    lua_setfield(L, -2, "realPath");
    return 1;
}

/* listFolder(path) -> names | nil, reason */
static int core_list_folder(lua_State *L) {
    const char *path = check_string(L, 1, "the path", NULL);
    char *names = NULL;
    size_t room = 0, size = 1024;
    while (size > room) {
        room = size;
        names = lua_newuserdatauv(L, room, 0);
        if (!os_list_folder(path, names, &size))
            return push_file_result(L, false, NULL);
    }
    lua_newtable(L);
    lua_Integer count = 0;
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        lua_pushstring(L, name);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

/* makeFolder(prefix) -> the path of a new private folder | nil, reason */
static int core_make_folder(lua_State *L) {
    char path[OS_PATH_SIZE];
    snprintf(path, sizeof path, "%sXXXXXX", check_string(L, 1, "the prefix", NULL));
    if (!os_make_folder(path))
        return push_file_result(L, false, NULL);
    lua_pushstring(L, path);
    return 1;
}

/* removeFolder(path) */
static int core_remove_folder(lua_State *L) {
    os_remove_folder(check_string(L, 1, "the path", NULL));
    return 0;
}

/* replaceFile(path, text) -> true | nil, message, errno */
static int core_replace_file(lua_State *L) {
    size_t length, size;
    const char *path = check_string(L, 1, "the path", &length);
    const char *text = check_string(L, 2, "the text", &size);
    if (strlen(path) != length) {
        lua_pushnil(L);
        lua_pushfstring(L, "%s...: the path has a NUL byte", path);
        return 2;
    }
    return push_file_result(L, os_replace_file(path, (os_bytes[]){{text, size}, {0}}), path);
}

/* makeLink(path, target) -> true | nil, message, errno */
static int core_make_link(lua_State *L) {
    const char *path = check_string(L, 1, "the path", NULL);
    return push_file_result(L, os_make_link(path, check_string(L, 2, "the target", NULL)), path);
}

/* makePrivateFolders(path) -> true | nil, message, errno */
static int core_make_private_folders(lua_State *L) {
    const char *path = check_string(L, 1, "the path", NULL);
    return push_file_result(L, os_make_private_folders(path), path);
}

/* replacePrivateFile(path, text) -> true | nil, message, errno */
static int core_replace_private_file(lua_State *L) {
    size_t size;
    const char *path = check_string(L, 1, "the path", NULL);
    const char *text = check_string(L, 2, "the text", &size);
    return push_file_result(L, os_replace_private_file(path, text, size), path);
}

/* isOwnFile(file) -> boolean */
static int core_is_own_file(lua_State *L) {
    luaL_Stream *stream = luaL_testudata(L, 1, LUA_FILEHANDLE);
    lua_pushboolean(L, stream != NULL && stream->closef != NULL && os_is_own_file(stream->f));
    return 1;
}

/* touchFile(path) */
static int core_touch_file(lua_State *L) {
    os_touch_file(check_string(L, 1, "the path", NULL));
    return 0;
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

void open_system(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"clock", core_clock},
        {"isTerminal", core_is_terminal},
        {"isLoaded", core_is_loaded},
        {"setVariable", core_set_variable},
        {"variables", core_variables},
        {"examineFile", core_examine_file},
        {"listFolder", core_list_folder},
        {"makeFolder", core_make_folder},
        {"removeFolder", core_remove_folder},
        {"replaceFile", core_replace_file},
        {"makeLink", core_make_link},
        {"makePrivateFolders", core_make_private_folders},
        {"replacePrivateFile", core_replace_private_file},
        {"isOwnFile", core_is_own_file},
        {"touchFile", core_touch_file},
        {"isLibraryLoaded", core_is_library_loaded},
        {"loadLibrary", core_load_library},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    lua_pushstring(L, os_loader_name());
    lua_setfield(L, -2, "loaderName");
    lua_pushstring(L, os_preloaded_driver());
    lua_setfield(L, -2, "preloadedDriver");
}
