/* Runs a chunk of Lua in a watched child process. */
#include <errno.h>
#include <string.h>

#include "base/values.h"
#include "os/child.h"
#include "os/locale.h"
#include "os/worker.h"

#define CHILD_TYPE "clinfo.Child"

/* Every driver call is followed by the return of some function, so a worker that sees none is stuck in a
 * driver. Unlike a count hook, this one does not slow the interpreter down. */
static void note_progress(lua_State *L, lua_Debug *event) {
    (void)L, (void)event;
    os_job_progress();
}

/* The forked worker has a copy of the host's Lua state, which knows where the modules are. */
static const char *run_chunk(const os_job *job, size_t *size) {
    lua_State *L = job->interpreter;
    lua_sethook(L, note_progress, LUA_MASKRET, 0);
    bool has_returned =
        luaL_loadbufferx(L, job->request, job->request_size, "=a child's job", "t") == LUA_OK &&
        lua_pcall(L, 0, 1, 0) == LUA_OK;
    return has_returned && lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, size) : NULL;
}

static _Noreturn void fail_to_start(lua_State *L, int error) {
    fail(L, "cannot start a process to try the OpenCL drivers in: %s", os_error_text(error));
}

/* startChild(chunk, timeout, folder or nil, isQuiet, runsExitHandlers) -> child */
static int core_start_child(lua_State *L) {
    os_job job = {.interpret = run_chunk,
                  .interpreter = L,
                  .timeout = lua_tonumber(L, 2),
                  .folder = lua_tostring(L, 3),
                  .is_quiet = lua_toboolean(L, 4),
                  .runs_exit_handlers = lua_toboolean(L, 5)};
    job.request = check_string(L, 1, "the job", &job.request_size);
    lua_settop(L, 5);
    os_child *child = lua_newuserdatauv(L, sizeof *child, 0);
    *child = (os_child){0};
    luaL_setmetatable(L, CHILD_TYPE);
    if (!os_child_start(child, &job))
        fail_to_start(L, errno);
    return 1;
}

/* markStep(text): in a child, what the job is about to do */
static int core_mark_step(lua_State *L) {
    os_job_step(check_string(L, 1, "the step", NULL));
    return 0;
}

static os_child *check_child(lua_State *L) {
    os_child *child = luaL_testudata(L, 1, CHILD_TYPE);
    if (child == NULL || child->shared == NULL)
        fail(L, "expected a running child process");
    return child;
}

/* child:read() -> more text, or nil at the end. A signal gives "", so that the host can act on Ctrl-C. */
static int child_read(lua_State *L) {
    char text[16384];
    long length = os_child_read(check_child(L), text, sizeof text);
    if (length == 0)
        return 0;
    lua_pushlstring(L, text, length > 0 ? (size_t)length : 0);
    return 1;
}

/* child:finish() -> "done" | "hung" | "spun" | "exited" | a signal's name, its step, what it printed */
static int child_finish(lua_State *L) {
    os_outcome outcome = os_child_end(check_child(L));
    if (outcome.error != 0)
        fail_to_start(L, outcome.error);
    const char *failure = outcome.signal != 0 ? os_signal_name(outcome.signal) : "exited";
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
    os_child *child = luaL_testudata(L, 1, CHILD_TYPE);
    if (child != NULL && child->shared != NULL)
        os_child_end(child);
    return 0;
}

void open_child(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"read", child_read}, {"finish", child_finish}, {"__close", child_close}, {"__gc", child_close},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"startChild", core_start_child},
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
