/* A stand-in for Khronos's OpenCL.dll, for 64-bit Windows. Like that, it loads the drivers that the
 * registry's Vendors key names with LoadLibraryExA, and passes over those that fail to load. */
#include <windows.h>

#include "base/calls.h"

#include <CL/cl_icd.h>

#define MOST_PLATFORMS 32

static cl_platform_id platforms[MOST_PLATFORMS];
static cl_uint platform_count;

static void add_driver(const char *name) {
    HMODULE library = LoadLibraryExA(name, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    void *(*find)(const char *) =
        library ? (void *)GetProcAddress(library, "clGetExtensionFunctionAddress") : NULL;
    cl_int (*list)(cl_uint, cl_platform_id *, cl_uint *) = find ? find("clIcdGetPlatformIDsKHR") : NULL;
    cl_uint count;
    if (list && list(MOST_PLATFORMS - platform_count, platforms + platform_count, &count) == CL_SUCCESS)
        platform_count += count;
}

static BOOL CALLBACK add_drivers(INIT_ONCE *once, void *given, void **result) {
    (void)once, (void)given, (void)result;
    HKEY key;
    if (RegOpenKeyExA(HKEY_LOCAL_MACHINE, "SOFTWARE\\Khronos\\OpenCL\\Vendors", 0, KEY_READ, &key) !=
        ERROR_SUCCESS)
        return TRUE;
    for (DWORD index = 0;; index++) {
        char name[1024];
        DWORD length = sizeof name, type, is_disabled, size = sizeof is_disabled;
        if (RegEnumValueA(key, index, name, &length, NULL, &type, (BYTE *)&is_disabled, &size) !=
            ERROR_SUCCESS)
            break;
        if (type == REG_DWORD && !is_disabled)
            add_driver(name);
    }
    RegCloseKey(key);
    return TRUE;
}

static cl_int get_platform_ids(cl_uint room, cl_platform_id *ids, cl_uint *count) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    InitOnceExecuteOnce(&once, add_drivers, NULL, NULL);
    for (cl_uint i = 0; ids && i < room && i < platform_count; i++)
        ids[i] = platforms[i];
    if (count)
        *count = platform_count;
    return platform_count ? CL_SUCCESS : CL_PLATFORM_NOT_FOUND_KHR;
}

static const cl_icd_dispatch *dispatch_of(const void *object) {
    return *(const cl_icd_dispatch *const *)object;
}

static cl_int get_platform_info(cl_platform_id id, cl_platform_info query, size_t room, void *value,
                                size_t *size) {
    return id ? dispatch_of(id)->clGetPlatformInfo(id, query, room, value, size) : CL_INVALID_PLATFORM;
}

static cl_int get_device_ids(cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id *ids,
                             cl_uint *count) {
    return id ? dispatch_of(id)->clGetDeviceIDs(id, type, room, ids, count) : CL_INVALID_PLATFORM;
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices, context_callback notify, void *given,
                                 cl_int *status) {
    return dispatch_of(devices[0])->clCreateContext(properties, count, devices, notify, given, status);
}

static cl_context refuse_context(const cl_context_properties *properties, cl_device_type type,
                                 context_callback notify, void *given, cl_int *status) {
    (void)properties, (void)type, (void)notify, (void)given;
    *status = CL_INVALID_PLATFORM;
    return NULL;
}

static cl_int wait_for_events(cl_uint count, const cl_event *events) {
    return dispatch_of(events[0])->clWaitForEvents(count, events);
}

static void *find_no_function(const char *name) {
    (void)name;
    return NULL;
}

static cl_int unload_no_compiler(void) {
    return CL_SUCCESS;
}

/* The calls whose first argument need not be a driver's object. */
static const cl_icd_dispatch own = {.clGetPlatformIDs = get_platform_ids,
                                    .clGetPlatformInfo = get_platform_info,
                                    .clGetDeviceIDs = get_device_ids,
                                    .clCreateContext = create_context,
                                    .clCreateContextFromType = refuse_context,
                                    .clWaitForEvents = wait_for_events,
                                    .clGetExtensionFunctionAddress = find_no_function,
                                    .clUnloadCompiler = unload_no_compiler};

/* On this system each argument of OpenCL takes one word, and words past a function's last do no harm. */
#define WORDS                                                                                                \
    void *a, void *b, void *c, void *d, void *e, void *f, void *g, void *h, void *i, void *j, void *k,       \
        void *l, void *m, void *n
#define FORWARD(name, ...)                                                                                   \
    void *forward_##name(WORDS) __asm__(#name);                                                              \
    void *forward_##name(WORDS) {                                                                            \
        void *(*function)(WORDS) = (void *)(own.name ? own.name : dispatch_of(a)->name);                     \
        return function(a, b, c, d, e, f, g, h, i, j, k, l, m, n);                                           \
    }
OPENCL_CALLS(FORWARD)
