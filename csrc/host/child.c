/* Runs a chunk of Lua in a watched child process. */
#include "os/child.h"
#include "base/values.h"
#include "host/texts.h"
#include "os/locale.h"

#define CHILD_TYPE "clinfo.Child"

/* Every driver call is followed by the return of some function, so a worker that sees none is stuck in a
 * driver. Unlike a count hook, this one does not slow the interpreter down. */
static void note_progress(lua_State *L, lua_Debug *event) {
    (void)L, (void)event;
    os_job_progress();
}

/* A forked worker has a copy of the host's Lua state, and a launched one has its own. */
static const char *run_chunk(void *context, const char *chunk, size_t chunk_size, size_t *size) {
    lua_State *L = context;
    lua_sethook(L, note_progress, LUA_MASKRET, 0);
    bool has_returned = luaL_loadbufferx(L, chunk, chunk_size, "=a child's job", "t") == LUA_OK &&
                        lua_pcall(L, 0, 1, 0) == LUA_OK;
    return has_returned && lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, size) : NULL;
}

/* startChild(chunk, timeout, folder or nil, isQuiet, runsExitHandlers, launcher or nil) -> child | nil,
 * reason */
static int core_start_child(lua_State *L) {
    lua_settop(L, 6);
    os_job job = {.launcher = lua_isnil(L, 6) ? NULL : check_words(L, 6),
                  .interpreter = {run_chunk, L},
                  .timeout = lua_tonumber(L, 2),
                  .folder = lua_tostring(L, 3),
                  .is_quiet = lua_toboolean(L, 4),
                  .runs_exit_handlers = lua_toboolean(L, 5)};
    job.request = check_string(L, 1, "the job", &job.request_size);
    os_child **child = (os_child **)lua_newuserdatauv(L, sizeof(os_child *), 0);
    *child = NULL;
    luaL_setmetatable(L, CHILD_TYPE);
    *child = os_child_start(&job);
    return *child != NULL ? 1 : push_file_result(L, false, NULL);
}

/* serveParent(): what a launcher calls; it does not return there */
static int core_serve_parent(lua_State *L) {
    os_serve_parent((os_interpreter){run_chunk, L});
    fail(L, "this process was not started for a job");
}

/* markStep(text): in a child, what the job is about to do */
static int core_mark_step(lua_State *L) {
    os_job_step(check_string(L, 1, "the step", NULL));
    return 0;
}

static os_child **check_child(lua_State *L) {
    os_child **child = (os_child **)luaL_testudata(L, 1, CHILD_TYPE);
    if (child == NULL || *child == NULL)
        fail(L, "expected a running child process");
    return child;
}

static os_outcome end_child(os_child **child) {
    os_outcome outcome = os_child_end(*child);
    *child = NULL;
    return outcome;
}

/* child:read() -> more text, or nil at the end. It may be "", so that the host can act on Ctrl-C. */
static int child_read(lua_State *L) {
    char text[16384];
    long length = os_child_read(*check_child(L), text, sizeof text);
    if (length == 0)
        return 0;
    lua_pushlstring(L, text, length > 0 ? (size_t)length : 0);
    return 1;
}

/* child:finish() -> "done" | "hung" | "spun" | "exited" | the crash's name, its step, what it printed
 *                   | nil, why the job never began */
static int child_finish(lua_State *L) {
    os_outcome outcome = end_child(check_child(L));
    if (outcome.error != 0 || !outcome.has_begun) {
        luaL_pushfail(L);
        lua_pushstring(L,
                       outcome.error != 0 ? os_error_text(outcome.error) : "it could not load this module");
        return 2;
    }
    const char *failure = outcome.crash != 0 ? os_crash_name(outcome.crash) : "exited";
    if (outcome.stall != OS_NO_STALL)
        failure = outcome.stall == OS_SPUN ? "spun" : "hung";
    lua_pushstring(L, outcome.is_done ? "done" : failure);
    /* A failing driver may have written anywhere, so the texts' ends are not taken on trust. */
    outcome.step[sizeof outcome.step - 1] = outcome.printed[sizeof outcome.printed - 1] = '\0';
    lua_pushstring(L, outcome.step);
    lua_pushstring(L, outcome.printed);
    return 3;
}

static int child_close(lua_State *L) {
    os_child **child = (os_child **)luaL_testudata(L, 1, CHILD_TYPE);
    if (child != NULL && *child != NULL)
        end_child(child);
    return 0;
}

void open_child(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"read", child_read}, {"finish", child_finish}, {"__close", child_close}, {"__gc", child_close},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"startChild", core_start_child},
        {"serveParent", core_serve_parent},
        {"markStep", core_mark_step},
        {NULL, NULL},
    };
    luaL_newmetatable(L, CHILD_TYPE);
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    luaL_setfuncs(L, functions, 0);
    lua_pushinteger(L, OS_BUSY_FACTOR);
    lua_setfield(L, -2, "busyFactor");
}
