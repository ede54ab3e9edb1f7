/* Files, folders and the standard streams, for the Lua side. */
#include <errno.h>
#include <string.h>

#include "base/values.h"
#include "host/texts.h"
#include "os/file.h"
#include "os/process.h"

/* NULL unless that is an open file. */
static FILE *to_file(lua_State *L, int index) {
    luaL_Stream *stream = luaL_testudata(L, index, LUA_FILEHANDLE);
    return stream != NULL && stream->closef != NULL ? stream->f : NULL;
}

static FILE *check_file(lua_State *L, int index) {
    FILE *file = to_file(L, index);
    if (file == NULL)
        fail(L, "expected an open file, got %s", describe(L, index).text);
    return file;
}

/* isTerminal(file) -> boolean */
static int core_is_terminal(lua_State *L) {
    FILE *file = to_file(L, 1);
    lua_pushboolean(L, file != NULL && os_is_terminal(file));
    return 1;
}

/* writeText(file, text) -> true | nil, reason, errno */
static int core_write_text(lua_State *L) {
    size_t size;
    const char *text = check_string(L, 2, "the text", &size);
    return push_file_result(L, os_write_text(check_file(L, 1), text, size), NULL);
}

/* useBinaryMode(file) */
static int core_use_binary_mode(lua_State *L) {
    os_use_binary_mode(check_file(L, 1));
    return 0;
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

static int close_stream(lua_State *L) {
    luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    return push_file_result(L, fclose(stream->f) == 0, NULL);
}

/* openFile(path, mode or "rb") -> file | nil, message, errno */
static int core_open_file(lua_State *L) {
    const char *path = check_string(L, 1, "the path", NULL), *mode = luaL_optstring(L, 2, "rb");
    luaL_Stream *stream = lua_newuserdatauv(L, sizeof *stream, 0);
    stream->closef = NULL;
    luaL_setmetatable(L, LUA_FILEHANDLE);
    stream->f = os_open_file(path, mode);
    if (stream->f == NULL)
        return push_file_result(L, false, path);
    stream->closef = close_stream;
    return 1;
}

/* removeFile(path) -> true | nil, message, errno */
static int core_remove_file(lua_State *L) {
    const char *path = check_string(L, 1, "the path", NULL);
    return push_file_result(L, os_remove_file(path), path);
}

/* listFolder(path) -> names | nil, reason */
static int core_list_folder(lua_State *L) {
    bool is_listed = push_texts(L, os_list_folder, check_string(L, 1, "the path", NULL));
    return is_listed ? 1 : push_file_result(L, false, NULL);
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
    FILE *file = to_file(L, 1);
    lua_pushboolean(L, file != NULL && os_is_own_file(file));
    return 1;
}

/* touchFile(path) */
static int core_touch_file(lua_State *L) {
    os_touch_file(check_string(L, 1, "the path", NULL));
    return 0;
}

/* Streams pass between Lua and the core, and one from another C library would hang or crash it. Windows has
 * several such libraries, each with an errno of its own. */
static void check_c_library(lua_State *L) {
    errno = EDOM;
    int count = luaL_fileresult(L, false, NULL); /* its text is not used */
    if (lua_tointeger(L, -1) != EDOM)
        fail(L,
             "clinfo and this Lua were built with different C libraries, such as UCRT and msvcrt; build both "
             "with the same compiler");
    lua_pop(L, count);
}

void open_files(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"isTerminal", core_is_terminal},
        {"writeText", core_write_text},
        {"useBinaryMode", core_use_binary_mode},
        {"openFile", core_open_file},
        {"removeFile", core_remove_file},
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
        {NULL, NULL},
    };
    check_c_library(L);
    luaL_setfuncs(L, functions, 0);
}
