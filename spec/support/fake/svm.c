/* Shared virtual memory. Coarse-grained memory has two copies, as on a card: a map fetches the device's, and
 * an unmap sends the host's and leaves junk there. */
#include "fake.h"

enum { JUNK = 0x5A };

struct allocation {
    struct allocation *next;
    cl_mem memory; /* the device's copy */
    char *host;
    bool is_mapped;
};

static struct allocation *allocations;

static bool is_coarse(const struct allocation *self) {
    return self->host != self->memory->bytes;
}

/* The link to the allocation that holds the address, which is a link to NULL if none does. */
static struct allocation **find(cl_context context, const void *address) {
    struct allocation **link = &allocations;
    while (*link && ((*link)->memory->base.context != context ||
                     (uintptr_t)address - (uintptr_t)(*link)->host >= (*link)->memory->size))
        link = &(*link)->next;
    return link;
}

static struct allocation *check_address(cl_context context, const void *address) {
    struct allocation *found = *find(context, address);
    if (!found)
        die("wrong pointer: %p is not in shared memory of this context", address);
    return found;
}

struct place in_shared(cl_context context, const void *address, size_t size) {
    const struct allocation *found = check_address(context, address);
    if (found->is_mapped)
        die("a device uses coarse-grained memory that is mapped");
    return in_buffer(found->memory, (size_t)((const char *)address - found->host), size);
}

static void *allocate_shared(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
    (void)alignment;
    BEGIN("clSVMAlloc", context, CONTEXT, 0);
    require_version(context, 20);
    bool is_fine = flags & CL_MEM_SVM_FINE_GRAIN_BUFFER;
    cl_ulong needed = is_fine ? CL_DEVICE_SVM_FINE_GRAIN_BUFFER : CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
    if (fault || !(number_answer(context->base.section, CL_DEVICE_SVM_CAPABILITIES, 0) & needed))
        return NULL;
    cl_mem memory = make_memory(context, CL_MEM_READ_WRITE, size, NULL, NULL);
    if (!memory)
        return NULL;
    struct allocation *made = allocate(sizeof *made);
    *made = (struct allocation){allocations, memory, is_fine ? memory->bytes : allocate(size), false};
    allocations = made;
    return made->host;
}

static void free_shared(cl_context context, void *address) {
    BEGIN("clSVMFree", context, CONTEXT, 0);
    struct allocation *freed = check_address(context, address);
    if (freed->memory->base.holds > 0)
        die("a command that is not over uses this shared memory");
    *find(context, address) = freed->next;
    if (is_coarse(freed))
        free(freed->host);
    release(freed->memory);
    free(freed);
}

static cl_int move(struct command command, void *address, size_t size, bool to_host) {
    struct allocation *found = check_address(command.queue->base.context, address);
    if (!is_coarse(found))
        return submit(command, NULL);
    if (address != found->host || found->is_mapped == to_host)
        die("this memory is %s already, or is not named by its start", to_host ? "mapped" : "unmapped");
    size = to_host ? size : found->memory->size;
    struct place host = {.start = found->host}, device = in_buffer(found->memory, 0, size);
    cl_int code = submit(command, &(struct transfer){.to = to_host ? host : device,
                                                     .from = to_host ? device : host,
                                                     .region = {size, 1, 1}});
    if (code)
        return code;
    found->is_mapped = to_host;
    if (to_host)
        return CL_SUCCESS;
    host.memory = found->memory;
    return submit(
        (struct command){.queue = command.queue},
        &(struct transfer){.to = host, .region = {size, 1, 1}, .pattern = {JUNK}, .pattern_size = 1});
}

static cl_int map(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void *address, size_t size,
                  WAIT_PARAMETERS) {
    (void)flags;
    ENTER("clEnqueueSVMMap", queue, QUEUE);
    return move(COMMAND(CL_COMMAND_SVM_MAP, blocking), address, size, true);
}

static cl_int unmap(cl_command_queue queue, void *address, WAIT_PARAMETERS) {
    ENTER("clEnqueueSVMUnmap", queue, QUEUE);
    return move(COMMAND(CL_COMMAND_SVM_UNMAP, false), address, 0, false);
}

static struct place anywhere(cl_context context, const void *address, size_t size) {
    return *find(context, address) ? in_shared(context, address, size)
                                   : (struct place){.start = (char *)address};
}

static cl_int copy(cl_command_queue queue, cl_bool blocking, void *target, const void *source, size_t size,
                   WAIT_PARAMETERS) {
    ENTER("clEnqueueSVMMemcpy", queue, QUEUE);
    return submit(COMMAND(CL_COMMAND_SVM_MEMCPY, blocking),
                  &(struct transfer){.to = anywhere(queue->base.context, target, size),
                                     .from = anywhere(queue->base.context, source, size),
                                     .region = {size, 1, 1}});
}

static cl_int fill(cl_command_queue queue, void *address, const void *pattern, size_t pattern_size,
                   size_t size, WAIT_PARAMETERS) {
    ENTER("clEnqueueSVMMemFill", queue, QUEUE);
    return submit_fill(COMMAND(CL_COMMAND_SVM_MEMFILL, false), in_shared(queue->base.context, address, size),
                       pattern, pattern_size, (size_t[]){size, 1, 1});
}

void install_svm(void) {
    dispatch.clSVMAlloc = allocate_shared;
    dispatch.clSVMFree = free_shared;
    dispatch.clEnqueueSVMMap = map;
    dispatch.clEnqueueSVMUnmap = unmap;
    dispatch.clEnqueueSVMMemcpy = copy;
    dispatch.clEnqueueSVMMemFill = fill;
}
