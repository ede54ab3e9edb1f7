/* The ICD loader's functions, which the whole process shares. */
#ifndef CLINFO_BASE_DISPATCH_H
#define CLINFO_BASE_DISPATCH_H

#include <stdbool.h>

#include "base/calls.h"

/* The loader may lack the calls of later versions than this. */
#define REQUIRED_VERSION 120

#define DECLARE_FUNCTION(name, ...) __typeof__(name) *(name);
extern struct opencl { OPENCL_CALLS(DECLARE_FUNCTION) } opencl;
#undef DECLARE_FUNCTION

#define DECLARE_VERSION(name, version, ...) VERSION_OF_##name = (version),
enum { OPENCL_CALLS(DECLARE_VERSION) };
#undef DECLARE_VERSION

/* Opens the loader and fills `opencl`. Returns NULL, or the reason why OpenCL cannot be used. */
const char *loader_start(void);
bool loader_is_started(void);

/* An export of the started loader, or NULL. */
void *loader_symbol(const char *name);

/* Set in a child forked after the start. The drivers' threads did not come along, so any call could hang. */
extern bool loader_forked;
#define FORKED_MESSAGE                                                                                       \
    "OpenCL cannot be used after fork: fork before the first OpenCL call, or exec a new process"

/* The one hook through which csrc/drivers/ stands between the core and a driver. */
typedef struct driver_guard {
    /* Called once, when `calls` has been filled. It may replace entries; false says that it is not needed. */
    bool (*install)(struct opencl *calls);
    /* Why the driver of this context, queue, program or event can no longer be used; NULL while it can. */
    const char *(*explain_loss)(const void *id);
} driver_guard;

/* Takes effect only before the loader is started. */
void loader_offer_guard(const driver_guard *guard);

/* NULL unless a guard has installed itself. */
extern const driver_guard *installed_guard;

#endif
