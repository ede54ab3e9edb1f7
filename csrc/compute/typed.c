/* Kernel arguments that carry their own type: what cl.scalar and cl.localMemory make, and cl.null. */
#include "compute/typed.h"

const handle_type scalar_type = {.name = "scalar", .size = sizeof(typed_argument)};
const handle_type local_type = {.name = "localMemory", .size = sizeof(typed_argument)};
const handle_type null_type = {.name = "null", .size = sizeof(typed_argument)};

static typed_argument *push_typed(lua_State *L, const handle_type *type, element_type element, size_t size) {
    typed_argument *self = handle_new(L, type, 0);
    self->element = element;
    self->size = size;
    self->base.needs_no_driver = true;
    handle_open(&self->base, NULL, NULL, 0);
    return self;
}

/* scalar(type, value) -> argument */
static int core_scalar(lua_State *L) {
    lua_settop(L, 2);
    element_type type = element_check(L, 1);
    if (type.layout != NULL)
        fail(L, "cl.scalar takes a number or a vector; a struct is passed as a plain table");
    if (!element_store(L, 2, type, push_typed(L, &scalar_type, type, type.size)->value))
        fail(L, "%s", element_complain(L, 2, type).text);
    return 1;
}

/* localMemory(type | nil, bytes) -> argument */
static int core_local_memory(lua_State *L) {
    push_typed(L, &local_type, lua_isnil(L, 1) ? (element_type){0} : element_check(L, 1),
               check_size(L, 2, "the size"));
    return 1;
}

/* null() -> argument */
static int core_null(lua_State *L) {
    push_typed(L, &null_type, (element_type){0}, 0);
    return 1;
}

void open_typed(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"scalar", core_scalar}, {"localMemory", core_local_memory}, {"null", core_null}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    handle_register(L, &scalar_type, NULL, NULL);
    handle_register(L, &local_type, NULL, NULL);
    handle_register(L, &null_type, NULL, NULL);
}
