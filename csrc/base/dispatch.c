/* The ICD loader's functions, which the whole process shares. */
#include "base/dispatch.h"

#include <stdio.h>

#include "os/library.h"
#include "os/thread.h"

struct opencl opencl;
bool loader_forked;
const driver_guard *installed_guard;

static bool tried;
static void *library;
static char failure[512];
static const driver_guard *_Atomic offered_guard;

static void mark_forked(void) {
    loader_forked = true;
}

static void *resolve(const char *name, int version) {
    void *function = os_symbol(library, name);
    if (function == NULL && version <= REQUIRED_VERSION)
        snprintf(failure, sizeof failure, "the OpenCL ICD loader is older than OpenCL 1.2: it lacks %s",
                 name);
    return function;
}

static void open_loader(void) {
    char reason[400];
    library = os_open_loader(reason, sizeof reason);
    if (library == NULL) {
        snprintf(failure, sizeof failure, "no OpenCL ICD loader is installed (%s)", reason);
        return;
    }
#define RESOLVE(name, version, ...) opencl.name = (__typeof__(opencl.name))resolve(#name, version);
    OPENCL_CALLS(RESOLVE)
#undef RESOLVE
    if (offered_guard != NULL && offered_guard->install(&opencl))
        installed_guard = offered_guard;
    os_pin_module();
    os_after_fork(mark_forked);
}

const char *loader_start(void) {
    if (loader_forked)
        return FORKED_MESSAGE;
    os_lock();
    if (!tried)
        open_loader();
    tried = true;
    os_unlock();
    return failure[0] != '\0' ? failure : NULL;
}

bool loader_is_started(void) {
    if (loader_forked)
        return true;
    os_lock();
    bool started = tried;
    os_unlock();
    return started;
}

void *loader_symbol(const char *name) {
    return os_symbol(library, name);
}

void loader_offer_guard(const driver_guard *guard) {
    offered_guard = guard;
}
