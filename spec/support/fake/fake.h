/* What the files of the fake OpenCL driver share. ../fake.lua says what the driver can be told to do. */
#ifndef FAKE_H
#define FAKE_H

#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC visibility push(hidden)

enum { MAX_CONTEXT_DEVICES = 64, MAX_ARGUMENTS = 64, MAX_NAME = 108, MAX_PATTERN = 128 };

/* One entry of the table that fake.lua writes. Its payload follows it, padded to 8 bytes. */
enum record_kind {
    RECORD_PLATFORM,
    RECORD_DEVICE,
    RECORD_OFFLINE,
    RECORD_ANSWER,
    RECORD_SETTING,
    RECORD_FAULT
};
struct record {
    int32_t kind;
    uint32_t query;
    int32_t error;
    int32_t number; /* an answer's size probe, if it lies; the turn on which a fault strikes */
    uint32_t size;
    char name[MAX_NAME];
    char payload[];
};

/* The records of the driver, of a platform or of a device. */
struct section {
    const struct record *first, *end;
    const struct section *outer;
};

enum kind { PLATFORM, DEVICE, CONTEXT, QUEUE, MEMORY, SAMPLER, PROGRAM, KERNEL, EVENT, ANY };

/* The head of everything that a handle points to. */
struct object {
    const cl_icd_dispatch *dispatch;
    enum kind kind;
    cl_uint retains; /* the application's: at zero its handle is dead */
    cl_uint holds;   /* the driver's own */
    uint64_t serial; /* tells an object from a later one at the same address */
    const struct section *section;
    struct object *parent;
    cl_context context;
    void (*destroy)(void *self);
    struct object *next_dead;
};

struct _cl_platform_id {
    struct object base;
    struct section section;
    cl_int device_error;
    int version; /* 12 for OpenCL 1.2 */
    cl_device_id devices;
    size_t device_count;
};

struct _cl_device_id {
    struct object base;
    struct section section;
    cl_platform_id platform;
    bool offline;
    cl_uint compute_units; /* of a sub-device */
};

struct _cl_context {
    struct object base;
    cl_device_id devices[MAX_CONTEXT_DEVICES];
    cl_uint device_count;
};

struct _cl_command_queue {
    struct object base;
    cl_device_id device;
    cl_command_queue_properties properties;
    cl_ulong max_group_size;
    cl_event last_pending;
    uint64_t blocked_in_pass;
};

struct mapping {
    struct mapping *next;
    char *copy; /* none if the application's own memory was mapped */
    char *start;
    size_t size;
    bool writes;
};

struct _cl_mem {
    struct object base;
    cl_mem_object_type type;
    cl_mem_flags flags;
    char *bytes;
    size_t size, offset;
    bool owns_bytes;
    cl_image_format format;
    size_t pixel_size, extent[3], row_pitch, slice_pitch;
    struct mapping *mappings;
};

struct _cl_sampler {
    struct object base;
    cl_uint normalized, addressing, filter;
};

struct _cl_program {
    struct object base;
    char *source, *options;
    bool from_source;
    cl_build_status status;
    cl_program_binary_type type;
};

struct parameter {
    char name[MAX_NAME], type[MAX_NAME];
    cl_kernel_arg_address_qualifier address;
    cl_kernel_arg_access_qualifier access;
    cl_kernel_arg_type_qualifier qualifiers;
};

struct signature {
    char name[MAX_NAME];
    cl_uint count;
    struct parameter parameters[MAX_ARGUMENTS];
};

/* A block of memory of up to three dimensions. One that is out of bounds has no start. */
struct place {
    cl_mem memory; /* none for host memory */
    char *start;
    size_t row_pitch, slice_pitch;
};

/* What a command does to memory: a copy, or a fill if there is a pattern. */
struct transfer {
    struct place to, from;
    size_t region[3]; /* bytes, rows, slices */
    char pattern[MAX_PATTERN];
    size_t pattern_size;
    void *to_free;
};

struct _cl_event {
    struct object base;
    cl_command_queue queue; /* none for a user event */
    cl_command_type type;
    cl_int status;
    cl_ulong queued_at;
    cl_event *waits;
    cl_uint wait_count;
    struct transfer *transfer;
    cl_event next_pending;
};

/* What every clEnqueue call is given. */
struct command {
    cl_command_queue queue;
    cl_command_type type;
    cl_bool blocking;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event;
};

/* Where a clGet...Info call wants its answer. */
struct reply {
    size_t capacity;
    void *value;
    size_t *size;
};

/* driver.c */
const char *own_path(void);

/* table.c */
extern struct section driver;
extern cl_platform_id platforms;
extern size_t platform_count;
void load_table(void);
const struct record *next_record(const struct record *record);
const struct record *find_answer(const struct section *section, cl_uint query);
const struct record *find_setting(const struct section *section, const char *name);
bool is_set_to(const struct section *section, const char *name, const char *value);
cl_ulong number_answer(const struct section *section, cl_uint query, cl_ulong otherwise);
cl_int reply_bytes(struct reply reply, const void *bytes, size_t size);
cl_int reply_string(struct reply reply, const char *text);
cl_int reply_answer(struct reply reply, const struct record *answer);
#define REPLY(type, ...) reply_bytes(reply, &(type){__VA_ARGS__}, sizeof(type))

/* call.c */
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));
void *allocate(size_t size);
void start_watching(void);
cl_int enter(const char *call, const void *handle, enum kind kind, cl_uint query);
void leave(const cl_int *fault);
void require_version(const void *handle, int version);
void *finish_making(void *object, cl_int code, cl_int *error);
#define REFUSE(code) finish_making(NULL, code, error)
#define MADE(object) finish_making(object, CL_SUCCESS, error)

/* Every call opens with one of these: it takes the driver's lock until the call returns, checks the handle
 * and sets `fault` to the error that was ordered for this call, if any. A call that ends something opens with
 * BEGIN and does its work in spite of the error, since no caller could clean up after it otherwise. */
#define BEGIN(call, handle, kind, query)                                                                     \
    __attribute__((cleanup(leave), unused)) const cl_int fault = enter(call, handle, kind, query)
#define ENTER_QUERY(call, handle, kind)                                                                      \
    BEGIN(call, handle, kind, query);                                                                        \
    const struct reply reply = {capacity, value, size};                                                      \
    if (fault)                                                                                               \
    return fault
#define ENTER(call, handle, kind)                                                                            \
    BEGIN(call, handle, kind, 0);                                                                            \
    if (fault)                                                                                               \
    return fault
#define ENTER_MAKER(call, handle, kind)                                                                      \
    BEGIN(call, handle, kind, 0);                                                                            \
    if (fault)                                                                                               \
    return REFUSE(fault)
#define QUERY_PARAMETERS cl_uint query, size_t capacity, void *value, size_t *size
#define WAIT_PARAMETERS cl_uint wait_count, const cl_event *waits, cl_event *event
#define COMMAND(type, blocking) ((struct command){queue, type, blocking, wait_count, waits, event})

/* object.c */
extern cl_icd_dispatch dispatch;
void *make_object(enum kind kind, size_t size, void *parent, void (*destroy)(void *self));
void check_handle(const void *handle, enum kind kind);
void hold(void *handle);
void drop(void *handle);
void release(void *handle);
cl_int retain_call(const char *call, void *handle, enum kind kind);
cl_int release_call(const char *call, void *handle, enum kind kind);
void check_balance(void);
#define COUNTING_CALLS(name, type, kind)                                                                     \
    static cl_int retain_handle(type handle) {                                                               \
        return retain_call("clRetain" #name, handle, kind);                                                  \
    }                                                                                                        \
    static cl_int release_handle(type handle) {                                                              \
        return release_call("clRelease" #name, handle, kind);                                                \
    }

/* device.c, context.c */
cl_int list_devices(cl_platform_id platform, cl_device_type type, bool offline, cl_uint capacity,
                    cl_device_id *devices, cl_uint *count);
bool has_device(cl_context context, cl_device_id device);

/* signature.c */
const char *next_signature(const char *source, struct signature *signature);
size_t size_of_type(const char *type);

/* buffer.c */
static inline bool fits(size_t offset, size_t size, size_t whole) {
    return size > 0 && offset <= whole && size <= whole - offset;
}
cl_mem make_memory(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error);

/* command.c */
cl_int submit(struct command command, const struct transfer *transfer);
void drain(cl_command_queue queue);
void advance(void);
void wait_for(cl_event event);
void run_transfer(const struct transfer *transfer);
cl_mem make_view(cl_mem buffer, cl_mem_flags flags, size_t offset, size_t size);

/* image.c; the pitch as OpenCL reports it */
size_t image_slice_pitch(cl_mem image);

/* transfer.c */
struct place in_buffer(cl_mem buffer, size_t offset, size_t size);
struct place in_image(cl_mem image, const size_t *origin, const size_t *region);
cl_int submit_fill(struct command command, struct place to, const void *pattern, size_t pattern_size,
                   const size_t *region);

/* svm.c; the device's copy, which it must be free to use */
struct place in_shared(cl_context context, const void *address, size_t size);

/* Each file enters its calls in the dispatch table. */
void install_devices(void);
void install_contexts(void);
void install_queues(void);
void install_events(void);
void install_buffers(void);
void install_images(void);
void install_samplers(void);
void install_transfers(void);
void install_maps(void);
void install_svm(void);
void install_sub_groups(void);
void install_programs(void);
void install_kernels(void);

#pragma GCC visibility pop

#endif
