/* Turns the loss of a PoCL-Remote server into an error.
 *
 * That driver answers a lost connection by trying to connect again, without end: a call that was waiting
 * never returns. Nearly any call may wait; even an enqueue does, when a buffer is first used. The servers of
 * one client also talk to each other, and one that loses a peer stops answering without closing anything. So
 * each call runs on a thread of its own, and once any remote device fails a query, the whole driver counts as
 * lost: the waiting threads are abandoned, and its objects are neither used nor released again.
 *
 * This is best effort: an abandoned thread may leave the driver in any state. */
#include <lua.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/dispatch.h"
#include "base/parameters.h"
#include "os/process.h"
#include "os/thread.h"

/* Transfers from the other servers get this long to end, before their host memory may be freed. */
#define GRACE_SECONDS 2.0
/* For the calls that have no device yet to ask about its server. */
#define START_SECONDS 20.0
#define WATCH_SECONDS 0.01
#define MOST_DEVICES 256
#define LASTING_STACKS 64

/* Every PoCL with a remote driver, from 5.0 to 7.2, needs lasting stacks. */
#define LAST_MAJOR_WITH_STACK_FAULT 7

/* The start of a struct that also holds one call's arguments and result. */
typedef struct call {
    void (*perform)(struct call *);
} call;

static struct opencl driver;
static cl_device_id remote_devices[MOST_DEVICES];
static atomic_size_t remote_count;
static _Atomic double lost_at;
static atomic_bool may_write_to_old_stacks = true; /* until the driver has told its version */

/* Every object of an ICD starts with a pointer to its driver's functions. */
static bool is_remote(const void *object) {
    return remote_count > 0 && *(void *const *)object == *(void **)remote_devices[0];
}

static bool is_lost(void) {
    for (size_t i = 0; lost_at == 0 && i < remote_count; i++) {
        cl_bool is_available = CL_FALSE;
        driver.clGetDeviceInfo(remote_devices[i], CL_DEVICE_AVAILABLE, sizeof is_available, &is_available,
                               NULL);
        if (!is_available)
            lost_at = os_clock();
    }
    return lost_at != 0;
}

static const char *explain_loss(const void *id) {
    return is_remote(id) && is_lost()
               ? "a PoCL-Remote server is gone, and PoCL cannot go on without it in this process"
               : NULL;
}

/* PoCL keeps a request on its caller's stack, and its network threads may write to it after the call has
 * returned. The C library would unmap that stack or give it to the next thread, so the calls take turns on
 * stacks that stay. A late write then finds one that is mapped, and nearly always idle. */
typedef struct lasting_stack {
    atomic_bool is_taken;
    void *memory;
} lasting_stack;

/* NULL if the driver needs none, or if all are taken. */
static lasting_stack *take_stack(void) {
    static lasting_stack stacks[LASTING_STACKS];
    static atomic_uint turn;
    for (int tries = 0; may_write_to_old_stacks && tries < LASTING_STACKS; tries++) {
        lasting_stack *stack = &stacks[turn++ % LASTING_STACKS];
        if (!atomic_exchange(&stack->is_taken, true)) {
            if (stack->memory == NULL)
                stack->memory = os_new_stack();
            return stack;
        }
    }
    return NULL;
}

/* The driver's network threads inherit the blocked SIGPIPE, so that a write to a server that is gone fails
 * instead of ending the process. */
static void *run_thread(void *argument) {
    call *self = argument;
    os_block_broken_pipe();
    self->perform(self);
    return NULL;
}

/* The next three return CL_SUCCESS once the call has returned, whatever its own result is. */

/* Without a deadline, the call has until its driver is lost. */
static cl_int watch(call *self, const double *deadline) {
    lasting_stack *stack = take_stack();
    os_thread *thread = os_thread_start_on(stack != NULL ? stack->memory : NULL, run_thread, self);
    cl_int status = thread != NULL ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    while (status == CL_SUCCESS && !os_thread_join_within(thread, WATCH_SECONDS))
        if (deadline != NULL ? os_clock() > *deadline : is_lost() && os_clock() > lost_at + GRACE_SECONDS) {
            os_thread_abandon(thread); /* with its stack */
            return CL_DEVICE_NOT_AVAILABLE;
        }
    if (stack != NULL)
        stack->is_taken = false;
    return status;
}

static cl_int watch_start(call *self) {
    return watch(self, &(double){os_clock() + START_SECONDS});
}

static cl_int guard(call *self, const void *object) {
    if (!is_remote(object)) {
        self->perform(self);
        return CL_SUCCESS;
    }
    if (!is_lost())
        return watch(self, NULL);
    while (os_clock() < lost_at + GRACE_SECONDS)
        os_sleep(WATCH_SECONDS);
    return CL_DEVICE_NOT_AVAILABLE;
}

static void report(cl_int *out, cl_int status) {
    if (out != NULL)
        *out = status;
}

/* How to run a call, by the third column of calls.h. Each takes the call and its arguments. */
#define RUN_OBJECT(self, ...) guard(self, FIRST(__VA_ARGS__, 0))
#define RUN_EVENTS(self, count, events) guard(self, (events)[0])
#define RUN_DEVICES(self, properties, count, devices, ...) guard(self, (devices)[0])
#define RUN_START(self, ...) watch_start(self)

/* Defines guarded_NAME, with the call's own signature. A call that is given up fails in its own way: through
 * its result, or through its last argument. */
/* clang-format off */
#define DEFINE_GUARD(name, run, result_type, ...) \
    typedef struct { call base; result_type result; PARAMETER_FIELDS(__VA_ARGS__); } name##_call; \
    static void perform_##name(call *base) { \
        name##_call *self = (name##_call *)base; \
        self->result = driver.name(FIELDS_OF_SELF(__VA_ARGS__)); \
    } \
    static result_type CL_API_CALL guarded_##name(PARAMETERS(__VA_ARGS__)) { \
        name##_call self = {{perform_##name}, 0, ARGUMENTS(__VA_ARGS__)}; \
        cl_int status = APPLY(run, &self.base, ARGUMENTS(__VA_ARGS__)); \
        if (status == CL_SUCCESS) \
            return self.result; \
        report(_Generic(LAST_ARGUMENT, cl_int *: LAST_ARGUMENT, default: NULL), status); \
        return _Generic(self.result, cl_int: status, default: NULL); \
    }

/* WHEN_column(macro, ...) is macro(...) for the rows that may wait, and nothing for the others. */
#define WHEN_NOTHING(macro, ...)
#define WHEN_OBJECT APPLY_TO_ROW
#define WHEN_EVENTS APPLY_TO_ROW
#define WHEN_DEVICES APPLY_TO_ROW
#define WHEN_START APPLY_TO_ROW
#define APPLY_TO_ROW(macro, ...) macro(__VA_ARGS__)
/* clang-format on */

#define DEFINE(name, version, waits_for, ...)                                                                \
    WHEN_##waits_for(DEFINE_GUARD, name, RUN_##waits_for, __VA_ARGS__)
OPENCL_CALLS(DEFINE)

/* The caller has the process lock. */
static void note_if_remote(cl_platform_id platform, cl_device_id device) {
    char version[1024] = "";
    driver.clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version - 1, version, NULL);
    if (strstr(version, "pocl-remote") == NULL)
        return;
    int major;
    driver.clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof version - 1, version, NULL);
    if (sscanf(version, "OpenCL %*s PoCL %d", &major) == 1)
        may_write_to_old_stacks = major <= LAST_MAJOR_WITH_STACK_FAULT;
    size_t position = 0;
    while (position < remote_count && remote_devices[position] != device)
        position++;
    if (position == remote_count && position < MOST_DEVICES) {
        remote_devices[position] = device;
        remote_count++;
    }
}

static cl_int CL_API_CALL list_and_note_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                                                cl_device_id *devices, cl_uint *count) {
    cl_uint found = 0;
    cl_int status = guarded_clGetDeviceIDs(platform, type, room, devices, &found);
    for (cl_uint i = 0; status == CL_SUCCESS && i < found && i < room; i++)
        note_if_remote(platform, devices[i]);
    if (count != NULL)
        *count = found;
    return status;
}

static bool install(struct opencl *calls) {
    const char *devices = getenv("POCL_DEVICES");
    if (devices == NULL || strstr(devices, "remote") == NULL)
        return false;
    driver = *calls;
#define REPLACE(name) calls->name = driver.name != NULL ? guarded_##name : NULL;
#define INSTALL(name, version, waits_for, ...) WHEN_##waits_for(REPLACE, name)
    OPENCL_CALLS(INSTALL)
    calls->clGetDeviceIDs = list_and_note_devices;
    return true;
}

void open_pocl_remote(lua_State *L) {
    static const driver_guard remote_guard = {install, explain_loss};
    (void)L;
    loader_offer_guard(&remote_guard);
}
