/* What OpenCL does not tell of a device: the host's cores and free memory, and NVIDIA's free memory. */
#include "os/capacity.h"
#include "base/values.h"
#include "os/library.h"

static const char *optional_root(lua_State *L) {
    return lua_isnoneornil(L, 1) ? "" : check_string(L, 1, "the root", NULL);
}

/* hostCores([root]) -> threads, usable, unshared | nil */
static int core_host_cores(lua_State *L) {
    os_cores cores;
    if (!os_count_cores(optional_root(L), &cores))
        return 0;
    lua_pushinteger(L, cores.threads);
    lua_pushinteger(L, cores.usable);
    lua_pushinteger(L, cores.unshared);
    return 3;
}

/* hostFreeMemory([root]) -> bytes | nil */
static int core_host_free_memory(lua_State *L) {
    long long bytes;
    if (!os_free_memory(optional_root(L), &bytes))
        return 0;
    lua_pushinteger(L, bytes);
    return 1;
}

/* The few declarations of NVIDIA's nvml.h that are needed. A function returns 0 or an error's number. */
typedef struct nvml_memory {
    unsigned long long total, free, used;
} nvml_memory;

typedef struct nvml {
    int (*start)(void), (*stop)(void);
    int (*find)(const char *key, void **device);
    int (*get_memory)(void *device, nvml_memory *memory);
} nvml;

static bool load_nvml(nvml *calls, bool by_uuid) {
    void *library = os_open_nvml();
    if (library == NULL)
        return false;
    calls->start = os_symbol(library, "nvmlInit_v2");
    calls->stop = os_symbol(library, "nvmlShutdown");
    calls->find =
        os_symbol(library, by_uuid ? "nvmlDeviceGetHandleByUUID" : "nvmlDeviceGetHandleByPciBusId_v2");
    calls->get_memory = os_symbol(library, "nvmlDeviceGetMemoryInfo");
    return calls->start != NULL && calls->stop != NULL && calls->find != NULL && calls->get_memory != NULL;
}

/* NVML counts its starts, so stopping it does not disturb a host that uses it too. */
static int ask_nvml(const nvml *calls, const char *key, nvml_memory *memory) {
    int status = calls->start();
    if (status != 0)
        return status;
    void *device = NULL;
    status = calls->find(key, &device);
    if (status == 0)
        status = calls->get_memory(device, memory);
    calls->stop();
    return status;
}

/* nvmlFreeMemory(key, isUuid) -> bytes | nil, NVML's error | nil */
static int core_nvml_free_memory(lua_State *L) {
    const char *key = check_string(L, 1, "the key", NULL);
    nvml calls;
    if (!load_nvml(&calls, lua_toboolean(L, 2)))
        return 0;
    nvml_memory memory = {0};
    int status = ask_nvml(&calls, key, &memory);
    if (status == 0) {
        lua_pushinteger(L, (lua_Integer)memory.free);
        return 1;
    }
    luaL_pushfail(L);
    lua_pushinteger(L, status);
    return 2;
}

void open_capacity(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"hostCores", core_host_cores},
        {"hostFreeMemory", core_host_free_memory},
        {"nvmlFreeMemory", core_nvml_free_memory},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
