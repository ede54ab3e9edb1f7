/* The driver as the loader meets it: loading, unloading, platforms and function addresses. */
#define _GNU_SOURCE
#include "fake.h"

#include <dlfcn.h>
#include <stdio.h>

typedef void (*any_function)(void);

cl_icd_dispatch dispatch;

const char *own_path(void) {
    Dl_info library;
    if (!dladdr(&dispatch, &library))
        die("cannot find this library's file");
    return library.dli_fname;
}

static void unimplemented(void) {
    (void)fputs("fake driver: a function was called that this driver only has an address for\n", stderr);
    abort();
}

static void *address_of(any_function function) {
    void *address;
    memcpy(&address, &function, sizeof address);
    return address;
}

static cl_int get_platform_ids(cl_uint capacity, cl_platform_id *ids, cl_uint *count) {
    ENTER("clIcdGetPlatformIDsKHR", NULL, ANY);
    for (size_t i = 0; ids && i < capacity && i < platform_count; i++)
        ids[i] = &platforms[i];
    if (count)
        *count = (cl_uint)platform_count;
    return platform_count ? CL_SUCCESS : CL_PLATFORM_NOT_FOUND_KHR;
}

static cl_int get_platform_info(cl_platform_id platform, QUERY_PARAMETERS) {
    ENTER_QUERY("clGetPlatformInfo", platform, PLATFORM);
    return reply_answer(reply, find_answer(&platform->section, query));
}

static void *find_function(const struct section *section, const char *name) {
    if (strcmp(name, "clGetGLContextInfoKHR") == 0)
        return address_of((any_function)dispatch.clGetGLContextInfoKHR);
    if (strcmp(name, "clGetKernelSubGroupInfoKHR") == 0)
        return address_of((any_function)dispatch.clGetKernelSubGroupInfoKHR);
    char setting[MAX_NAME];
    (void)snprintf(setting, sizeof setting, "function %s", name);
    return find_setting(section, setting) ? address_of(unimplemented) : NULL;
}

static void *get_function_for_platform(cl_platform_id platform, const char *name) {
    BEGIN("clGetExtensionFunctionAddressForPlatform", platform, PLATFORM, 0);
    require_version(platform, 12);
    return fault ? NULL : find_function(&platform->section, name);
}

static cl_int unload_platform_compiler(cl_platform_id platform) {
    ENTER("clUnloadPlatformCompiler", platform, PLATFORM);
    require_version(platform, 12);
    return CL_SUCCESS;
}

/* The loader exports this name too, so nothing in this library may call it. */
__attribute__((visibility("default"))) void *clGetExtensionFunctionAddress(const char *name) {
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return address_of((any_function)get_platform_ids);
    if (strcmp(name, "clGetPlatformInfo") == 0)
        return address_of((any_function)get_platform_info);
    return find_function(&platforms->section, name);
}

static void fill_dispatch_table(void) {
    const any_function placeholder = unimplemented;
    for (size_t offset = 0; offset < sizeof dispatch; offset += sizeof placeholder)
        memcpy((char *)&dispatch + offset, &placeholder, sizeof placeholder);
    dispatch.clGetPlatformInfo = get_platform_info;
    dispatch.clGetExtensionFunctionAddressForPlatform = get_function_for_platform;
    dispatch.clUnloadPlatformCompiler = unload_platform_compiler;
    install_devices();
    install_contexts();
    install_queues();
    install_events();
    install_buffers();
    install_images();
    install_samplers();
    install_transfers();
    install_maps();
    install_svm();
    install_sub_groups();
    install_programs();
    install_kernels();
}

__attribute__((constructor)) static void load(void) {
    fill_dispatch_table();
    load_table();
    start_watching();
    BEGIN("load", NULL, ANY, 0);
}

__attribute__((destructor)) static void unload(void) {
    BEGIN("unload", NULL, ANY, 0);
    if (!find_setting(&driver, "mayLeak"))
        check_balance();
}
