/* Windows's registry and devices, for lua/clinfo/system/windows/. */
#include "os/registry.h"

#include "base/values.h"
#include "host/texts.h"

static int answer(lua_State *L, text_source *source, const char *subject) {
    return push_texts(L, source, subject) ? 1 : push_file_result(L, false, NULL);
}

/* registryValues(key) -> texts | nil, reason */
static int core_registry_values(lua_State *L) {
    return answer(L, os_registry_values, check_string(L, 1, "the key", NULL));
}

/* presentDevices(class) -> texts | nil, reason */
static int core_present_devices(lua_State *L) {
    return answer(L, os_present_devices, check_string(L, 1, "the class", NULL));
}

/* packageFolder(family) -> texts | nil, reason */
static int core_package_folder(lua_State *L) {
    return answer(L, os_package_folder, check_string(L, 1, "the family", NULL));
}

/* processStanding() -> texts */
static int core_process_standing(lua_State *L) {
    return answer(L, os_process_standing, NULL);
}

void open_registry(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"registryValues", core_registry_values},
        {"presentDevices", core_present_devices},
        {"packageFolder", core_package_folder},
        {"processStanding", core_process_standing},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
