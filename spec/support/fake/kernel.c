/* Kernels, their arguments and their launches. No code runs: a launch at most writes a result it was given.
 */
#include "fake.h"

#include <stdio.h>

struct argument {
    enum kind kind; /* MEMORY or SAMPLER for a handle, otherwise ANY */
    bool is_set, is_local, is_refused;
    size_t size; /* that the value must have, if known; or of the local memory */
    struct object *object;
    uint64_t serial;
    const void *shared; /* instead of an object */
};

struct _cl_kernel {
    struct object base;
    struct signature *signature;
    const struct record *result;
    struct argument arguments[MAX_ARGUMENTS];
    const void *indirect[MAX_ARGUMENTS];
    bool has_had_shared;
};

static void destroy_kernel(void *self) {
    free(((cl_kernel)self)->signature);
}

static struct argument argument_for(const struct parameter *parameter) {
    if (parameter->address == CL_KERNEL_ARG_ADDRESS_LOCAL)
        return (struct argument){ANY, .is_local = true};
    if (parameter->address != CL_KERNEL_ARG_ADDRESS_PRIVATE || strncmp(parameter->type, "image", 5) == 0)
        return (struct argument){MEMORY, .size = sizeof(cl_mem)};
    if (strcmp(parameter->type, "sampler_t") == 0)
        return (struct argument){SAMPLER, .size = sizeof(cl_sampler)};
    return (struct argument){ANY, .size = size_of_type(parameter->type)};
}

static cl_kernel make_kernel(cl_program program, const struct signature *signature) {
    cl_kernel kernel = make_object(KERNEL, sizeof *kernel, program, destroy_kernel);
    kernel->signature = memcpy(allocate(sizeof *signature), signature, sizeof *signature);
    for (cl_uint i = 0; i < signature->count; i++)
        kernel->arguments[i] = argument_for(&signature->parameters[i]);
    char setting[2 * MAX_NAME];
    (void)snprintf(setting, sizeof setting, "result %s", signature->name);
    kernel->result = find_setting(program->base.section, setting);
    return kernel;
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *error) {
    ENTER_MAKER("clCreateKernel", program, PROGRAM);
    if (program->status != CL_BUILD_SUCCESS)
        return REFUSE(CL_INVALID_PROGRAM_EXECUTABLE);
    struct signature signature;
    for (const char *at = program->source; (at = next_signature(at, &signature));)
        if (strcmp(signature.name, name) == 0)
            return MADE(make_kernel(program, &signature));
    /* Where macros paste names together, as in clinfo's probe, any name may be a kernel. */
    if (!strstr(program->source, "##"))
        return REFUSE(CL_INVALID_KERNEL_NAME);
    (void)snprintf(signature.name, sizeof signature.name, "%s", name);
    signature.count = 0;
    return MADE(make_kernel(program, &signature));
}

static cl_int create_kernels(cl_program program, cl_uint capacity, cl_kernel *kernels, cl_uint *count) {
    ENTER("clCreateKernelsInProgram", program, PROGRAM);
    if (program->status != CL_BUILD_SUCCESS)
        return CL_INVALID_PROGRAM_EXECUTABLE;
    struct signature signature;
    cl_uint found = 0;
    for (const char *at = program->source; (at = next_signature(at, &signature));)
        found++;
    if (kernels && capacity < found)
        return CL_INVALID_VALUE;
    for (const char *at = program->source; kernels && (at = next_signature(at, &signature));)
        *kernels++ = make_kernel(program, &signature);
    if (count)
        *count = found;
    return CL_SUCCESS;
}

static cl_int get_kernel_info(cl_kernel kernel, QUERY_PARAMETERS) {
    ENTER_QUERY("clGetKernelInfo", kernel, KERNEL);
    switch (query) {
    case CL_KERNEL_FUNCTION_NAME:
        return reply_string(reply, kernel->signature->name);
    case CL_KERNEL_NUM_ARGS:
        return REPLY(cl_uint, kernel->signature->count);
    case CL_KERNEL_REFERENCE_COUNT:
        return REPLY(cl_uint, kernel->base.retains);
    case CL_KERNEL_CONTEXT:
        return REPLY(cl_context, kernel->base.context);
    case CL_KERNEL_PROGRAM:
        return REPLY(void *, kernel->base.parent);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int get_argument_info(cl_kernel kernel, cl_uint index, QUERY_PARAMETERS) {
    ENTER_QUERY("clGetKernelArgInfo", kernel, KERNEL);
    cl_program program = (cl_program)kernel->base.parent;
    if (index >= kernel->signature->count)
        return CL_INVALID_ARG_INDEX;
    if (!program->from_source || !strstr(program->options, "-cl-kernel-arg-info") ||
        is_set_to(kernel->base.section, "argumentInfo", "none"))
        return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
    const struct parameter *parameter = &kernel->signature->parameters[index];
    switch (query) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return REPLY(cl_kernel_arg_address_qualifier, parameter->address);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
        return REPLY(cl_kernel_arg_access_qualifier, parameter->access);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
        return REPLY(cl_kernel_arg_type_qualifier, parameter->qualifiers);
    case CL_KERNEL_ARG_TYPE_NAME:
        return reply_string(
            reply, is_set_to(kernel->base.section, "argumentInfo", "typeless") ? "" : parameter->type);
    case CL_KERNEL_ARG_NAME:
        return reply_string(reply, parameter->name);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_ulong local_memory_of(cl_kernel kernel) {
    cl_ulong total = 0;
    for (cl_uint i = 0; i < kernel->signature->count; i++)
        total += kernel->arguments[i].is_local ? kernel->arguments[i].size : 0;
    return total;
}

static cl_int get_work_group_info(cl_kernel kernel, cl_device_id device, QUERY_PARAMETERS) {
    ENTER_QUERY("clGetKernelWorkGroupInfo", kernel, KERNEL);
    if (device && !has_device(kernel->base.context, device))
        return CL_INVALID_DEVICE;
    const struct section *section = device ? &device->section : kernel->base.section;
    const struct record *answer = find_answer(section, query);
    if (answer)
        return reply_answer(reply, answer);
    switch (query) {
    case CL_KERNEL_WORK_GROUP_SIZE:
        return REPLY(size_t, number_answer(section, CL_DEVICE_MAX_WORK_GROUP_SIZE, 1));
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return reply_bytes(reply, (size_t[3]){0}, 3 * sizeof(size_t));
    case CL_KERNEL_LOCAL_MEM_SIZE:
        return REPLY(cl_ulong, local_memory_of(kernel));
    case CL_KERNEL_PRIVATE_MEM_SIZE:
        return REPLY(cl_ulong, 0);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    ENTER("clSetKernelArg", kernel, KERNEL);
    if (index >= kernel->signature->count)
        return CL_INVALID_ARG_INDEX;
    struct argument *argument = &kernel->arguments[index];
    bool has_any_size =
        argument->is_local || (!value && argument->kind == MEMORY); /* the latter as on NVIDIA */
    if (size == 0 || (!has_any_size && argument->size && size != argument->size))
        return CL_INVALID_ARG_SIZE;
    if (argument->is_local ? value != NULL : !value && argument->kind != MEMORY)
        return CL_INVALID_ARG_VALUE;
    if (argument->is_local) {
        argument->size = size;
    } else if (argument->kind != ANY) {
        argument->object = NULL;
        argument->is_refused |=
            argument->shared && find_setting(kernel->base.section, "keepsSharedArguments");
        argument->shared = NULL;
        if (value)
            memcpy(&argument->object, value, size);
        if (argument->object) {
            check_handle(argument->object, argument->kind);
            argument->serial = argument->object->serial;
        }
    }
    argument->is_set = true;
    return CL_SUCCESS;
}

static cl_int set_shared_argument(cl_kernel kernel, cl_uint index, const void *address) {
    ENTER("clSetKernelArgSVMPointer", kernel, KERNEL);
    require_version(kernel, 20);
    if (index >= kernel->signature->count || kernel->arguments[index].kind != MEMORY)
        return CL_INVALID_ARG_INDEX;
    kernel->arguments[index] = (struct argument){MEMORY, true, .size = sizeof(cl_mem), .shared = address};
    kernel->has_had_shared = true;
    return CL_SUCCESS;
}

static cl_int set_execution_info(cl_kernel kernel, cl_kernel_exec_info name, size_t size, const void *value) {
    ENTER("clSetKernelExecInfo", kernel, KERNEL);
    require_version(kernel, 20);
    if (name != CL_KERNEL_EXEC_INFO_SVM_PTRS || size > sizeof kernel->indirect)
        return CL_INVALID_VALUE;
    memset(kernel->indirect, 0, sizeof kernel->indirect);
    if (size)
        memcpy(kernel->indirect, value, size);
    kernel->has_had_shared = true;
    return CL_SUCCESS;
}

/* A command that moves nothing, but stays unfinished as long as the launch after it. */
static void use_shared(struct command launch, const void *address) {
    launch.event = NULL;
    struct place used = in_shared(launch.queue->base.context, address, 1);
    submit(launch, &(struct transfer){.to = used, .from = used});
}

static void use_all_shared(struct command launch, cl_kernel kernel) {
    for (cl_uint i = 0; i < MAX_ARGUMENTS; i++) {
        if (kernel->arguments[i].shared)
            use_shared(launch, kernel->arguments[i].shared);
        if (kernel->indirect[i])
            use_shared(launch, kernel->indirect[i]);
    }
}

/* As in real drivers, a kernel does not keep its arguments alive. */
static cl_int check_arguments(cl_kernel kernel) {
    for (cl_uint i = 0; i < kernel->signature->count; i++) {
        const struct argument *argument = &kernel->arguments[i];
        if (!argument->is_set || argument->is_refused)
            return CL_INVALID_KERNEL_ARGS;
        if (argument->object && (!argument->object->retains || argument->object->serial != argument->serial))
            die("dead handle: argument %u of %s has been released", i, kernel->signature->name);
        if (argument->is_local &&
            argument->size > number_answer(kernel->base.section, CL_DEVICE_LOCAL_MEM_SIZE, 0))
            die("argument %u of %s is larger than local memory", i, kernel->signature->name);
    }
    return CL_SUCCESS;
}

/* The result goes to the first buffer that the kernel may write. */
static cl_int submit_with_result(struct command command, cl_kernel kernel) {
    for (cl_uint i = 0; i < kernel->signature->count; i++) {
        const struct argument *argument = &kernel->arguments[i];
        if (!(argument->shared || (argument->kind == MEMORY && argument->object)) ||
            (kernel->signature->parameters[i].qualifiers & CL_KERNEL_ARG_TYPE_CONST))
            continue;
        size_t size = kernel->result->size - 1;
        struct place to = argument->shared ? in_shared(kernel->base.context, argument->shared, size)
                                           : in_buffer((cl_mem)argument->object, 0, size);
        return submit(command, &(struct transfer){.to = to,
                                                  .from = {.start = (char *)kernel->result->payload},
                                                  .region = {size, 1, 1}});
    }
    return CL_INVALID_KERNEL_ARGS;
}

static cl_int launch(struct command command, cl_kernel kernel) {
    check_handle(kernel, KERNEL);
    cl_int code =
        kernel->base.context == command.queue->base.context ? check_arguments(kernel) : CL_INVALID_CONTEXT;
    if (code)
        return code;
    if (kernel->has_had_shared)
        use_all_shared(command, kernel);
    return kernel->result ? submit_with_result(command, kernel) : submit(command, NULL);
}

static cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                            const size_t *offset, const size_t *global, const size_t *local,
                            WAIT_PARAMETERS) {
    (void)offset;
    ENTER("clEnqueueNDRangeKernel", queue, QUEUE);
    if (dimensions < 1 || dimensions > 3)
        return CL_INVALID_WORK_DIMENSION;
    size_t group_size = 1;
    for (cl_uint i = 0; i < dimensions; i++) {
        if (!global || global[i] == 0)
            return CL_INVALID_GLOBAL_WORK_SIZE;
        if (local && (!fits(0, local[i], queue->max_group_size) || global[i] % local[i] ||
                      (group_size *= local[i]) > queue->max_group_size))
            return CL_INVALID_WORK_GROUP_SIZE;
    }
    return launch(COMMAND(CL_COMMAND_NDRANGE_KERNEL, false), kernel);
}

static cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, WAIT_PARAMETERS) {
    ENTER("clEnqueueTask", queue, QUEUE);
    return launch(COMMAND(CL_COMMAND_TASK, false), kernel);
}

COUNTING_CALLS(Kernel, cl_kernel, KERNEL)

void install_kernels(void) {
    dispatch.clCreateKernel = create_kernel;
    dispatch.clCreateKernelsInProgram = create_kernels;
    dispatch.clGetKernelInfo = get_kernel_info;
    dispatch.clGetKernelArgInfo = get_argument_info;
    dispatch.clGetKernelWorkGroupInfo = get_work_group_info;
    dispatch.clSetKernelArg = set_argument;
    dispatch.clSetKernelArgSVMPointer = set_shared_argument;
    dispatch.clSetKernelExecInfo = set_execution_info;
    dispatch.clEnqueueNDRangeKernel = enqueue_range;
    dispatch.clEnqueueTask = enqueue_task;
    dispatch.clRetainKernel = retain_handle;
    dispatch.clReleaseKernel = release_handle;
}
