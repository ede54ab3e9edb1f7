/* The entry point of clinfo.core. */
#include "base/userdata.h"
#include "os/attributes.h"

/* Each part has a function open_PART, which adds to the table on top of the stack. */
/* clang-format off */
#define CORE_PARTS(X) \
    X(error) X(userdata) X(values) X(object) X(notes) X(checksum) X(neutral) \
    X(platform) X(subdevice) X(info) X(filter) X(address) X(probe) X(unlisted) X(capacity) \
    X(element) X(layout) X(shared) X(array) X(copy) X(array_file) X(convert) X(context) X(queue) X(event) \
    X(buffer) X(image) X(transfer) X(program) X(kernel) X(signature) X(typed) X(reachable) X(subgroup) \
    X(launch) X(gemm) \
    X(system) X(files) X(registry) X(child) X(become) X(embed) \
    X(pocl_remote)
/* clang-format on */

#define DECLARE_PART(name) void open_##name(lua_State *L);
CORE_PARTS(DECLARE_PART)
#undef DECLARE_PART

OS_EXPORT int luaopen_clinfo_core(lua_State *L) {
    luaL_checkversion(L);
    /* A host that reloads its modules gets the same core, so that the objects it holds stay valid. */
    if (push_core(L) == LUA_TTABLE)
        return 1;
    lua_newtable(L);
#define OPEN_PART(name) open_##name(L);
    CORE_PARTS(OPEN_PART)
#undef OPEN_PART
    remember_core(L);
    return 1;
}
