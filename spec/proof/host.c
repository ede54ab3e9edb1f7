/* A host for the proofs: `host THREADS SCRIPT [ARGUMENT...]`. Each thread runs the script in one new Lua
 * state after another, with the number of the turn and the arguments, for as long as it returns true.
 *
 * The script can order something to happen at a later allocation:
 *   atAllocation(n, "fail")     that one fails, and so does Lua's second try after an emergency collection
 *   atAllocation(n, "exhaust")  all fail from then on
 *   atAllocation(n, "collect")  the stopped collector starts again
 *   atAllocation()              calls it off, and returns whether it had happened */
#include <lauxlib.h>
#include <lualib.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_THREADS = 64 };
enum order { NOTHING, FAIL, EXHAUST, COLLECT };

struct plan {
    lua_State *L;
    enum order order;
    lua_Integer countdown;
};

static void *allocate(void *data, void *block, size_t old_size, size_t size) {
    struct plan *plan = data;
    if (size == 0) {
        free(block);
        return NULL;
    }
    if (plan->order != NOTHING && (block == NULL || size > old_size) && --plan->countdown <= 0) {
        if (plan->order == EXHAUST || (plan->order == FAIL && plan->countdown >= -1))
            return NULL;
        if (plan->order == COLLECT && plan->countdown == 0)
            lua_gc(plan->L, LUA_GCRESTART); /* only sets the debt, so it is safe here */
    }
    return realloc(block, size);
}

static int at_allocation(lua_State *L) {
    static const char *const orders[] = {"nothing", "fail", "exhaust", "collect", NULL};
    void *data;
    lua_getallocf(L, &data);
    struct plan *plan = data;
    bool has_happened = plan->order != NOTHING && plan->countdown <= 0;
    plan->countdown = luaL_optinteger(L, 1, 0);
    plan->order = luaL_checkoption(L, 2, "nothing", orders);
    lua_pushboolean(L, has_happened);
    return 1;
}

static bool run_turn(char **words, lua_Integer turn) {
    struct plan plan = {0};
#if LUA_VERSION_NUM >= 505
    lua_State *L = plan.L = lua_newstate(allocate, &plan, 0);
#else
    lua_State *L = plan.L = lua_newstate(allocate, &plan);
#endif
    luaL_openlibs(L);
    lua_register(L, "atAllocation", at_allocation);
    int status = luaL_loadfile(L, words[0]);
    if (status == LUA_OK) {
        lua_pushinteger(L, turn);
        for (char **word = words + 1; *word != NULL; word++)
            lua_pushstring(L, *word);
        status = lua_pcall(L, lua_gettop(L) - 1, 1, 0);
    }
    if (status != LUA_OK) {
        fprintf(stderr, "turn " LUA_INTEGER_FMT ": %s\n", turn, lua_tostring(L, -1));
        _Exit(EXIT_FAILURE);
    }
    bool goes_on = lua_toboolean(L, -1);
    lua_close(L);
    return goes_on;
}

static void *run_turns(void *words) {
    for (lua_Integer turn = 1; run_turn(words, turn);)
        turn++;
    return NULL;
}

int main(int count, char **words) {
    long thread_count = count > 2 ? strtol(words[1], NULL, 10) : 0;
    if (thread_count < 1 || thread_count > MAX_THREADS) {
        fputs("usage: host THREADS SCRIPT [ARGUMENT...]\n", stderr);
        return EXIT_FAILURE;
    }
    pthread_t threads[MAX_THREADS];
    for (long i = 0; i < thread_count; i++)
        if (pthread_create(&threads[i], NULL, run_turns, words + 2) != 0)
            _Exit(EXIT_FAILURE);
    for (long i = 0; i < thread_count; i++)
        pthread_join(threads[i], NULL);
    return EXIT_SUCCESS;
}
