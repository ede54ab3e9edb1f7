/* Programs. A binary is the source behind a mark; an IL module is the source behind SPIR-V's magic number. */
#include "fake.h"

static const char binary_mark[] = "fake binary\n";
static const uint32_t spirv_magic = 0x07230203;

static void append(char **text, const void *more, size_t size) {
    size_t length = *text ? strlen(*text) : 0;
    char *longer = allocate(length + size + 1);
    memcpy(longer, *text ? *text : "", length);
    memcpy(longer + length, more, size);
    free(*text);
    *text = longer;
}

static void destroy_program(void *self) {
    cl_program program = self;
    free(program->source);
    free(program->options);
}

static cl_program make_program(cl_context context, const void *source, size_t size) {
    cl_program program = make_object(PROGRAM, sizeof *program, context, destroy_program);
    program->status = CL_BUILD_NONE;
    append(&program->source, source, size);
    append(&program->options, "", 0);
    return program;
}

static cl_program create_with_source(cl_context context, cl_uint count, const char **sources,
                                     const size_t *sizes, cl_int *error) {
    ENTER_MAKER("clCreateProgramWithSource", context, CONTEXT);
    if (count == 0 || !sources)
        return REFUSE(CL_INVALID_VALUE);
    cl_program program = make_program(context, "", 0);
    program->from_source = true;
    for (cl_uint i = 0; i < count; i++)
        append(&program->source, sources[i], sizes && sizes[i] ? sizes[i] : strlen(sources[i]));
    return MADE(program);
}

static cl_program create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *sizes, const unsigned char **binaries, cl_int *statuses,
                                     cl_int *error) {
    ENTER_MAKER("clCreateProgramWithBinary", context, CONTEXT);
    const size_t mark_size = strlen(binary_mark);
    if (count == 0 || !devices || !sizes || !binaries)
        return REFUSE(CL_INVALID_VALUE);
    for (cl_uint i = 0; i < count; i++) {
        if (!has_device(context, devices[i]))
            return REFUSE(CL_INVALID_DEVICE);
        bool is_valid = sizes[i] >= mark_size && memcmp(binaries[i], binary_mark, mark_size) == 0;
        if (statuses)
            statuses[i] = is_valid ? CL_SUCCESS : CL_INVALID_BINARY;
        if (!is_valid)
            return REFUSE(CL_INVALID_BINARY);
    }
    return MADE(make_program(context, binaries[0] + mark_size, sizes[0] - mark_size));
}

static cl_program create_with_il(cl_context context, const void *module, size_t size, cl_int *error) {
    ENTER_MAKER("clCreateProgramWithIL", context, CONTEXT);
    require_version(context, 21);
    if (!module || size < sizeof spirv_magic || memcmp(module, &spirv_magic, sizeof spirv_magic) != 0)
        return REFUSE(CL_INVALID_VALUE);
    return MADE(make_program(context, (const char *)module + sizeof spirv_magic, size - sizeof spirv_magic));
}

/* Why the program does not build for the device, as its log; NULL if it does. Only a link assembles. */
static const char *build_error(cl_program program, cl_device_id device) {
    const struct record *log = find_setting(&device->section, "buildError");
    if (!log && program->type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE &&
        strstr(program->options, "-cl-kernel-arg-info") && strstr(program->source, "()"))
        log = find_setting(&device->section, "emptySignatureError");
    return log ? log->payload : strstr(program->source, "#error");
}

/* The devices and the callback of a build, a compilation or a link. */
struct targets {
    cl_uint count;
    const cl_device_id *devices;
    void (*listener)(cl_program, void *);
};

static cl_int make_into(cl_program program, cl_program_binary_type type, struct targets targets,
                        const char *options, cl_int failure) {
    cl_context context = program->base.context;
    const cl_device_id *devices = targets.devices;
    if (targets.listener)
        die("this driver calls nobody back");
    if (!devices != !targets.count)
        return CL_INVALID_VALUE;
    if (program->base.holds)
        return CL_INVALID_OPERATION;
    program->options[0] = '\0';
    if (options)
        append(&program->options, options, strlen(options));
    program->type = type;
    program->status = CL_BUILD_ERROR;
    for (cl_uint i = 0; i < (devices ? targets.count : context->device_count); i++) {
        cl_device_id device = devices ? devices[i] : context->devices[i];
        if (devices && !has_device(context, device))
            return CL_INVALID_DEVICE;
        if (program->from_source && !number_answer(&device->section, CL_DEVICE_COMPILER_AVAILABLE, true))
            return CL_COMPILER_NOT_AVAILABLE;
        if (build_error(program, device))
            return failure;
    }
    program->status = CL_BUILD_SUCCESS;
    return CL_SUCCESS;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void (*listener)(cl_program, void *), void *data) {
    (void)data;
    ENTER("clBuildProgram", program, PROGRAM);
    return make_into(program, CL_PROGRAM_BINARY_TYPE_EXECUTABLE, (struct targets){count, devices, listener},
                     options, CL_BUILD_PROGRAM_FAILURE);
}

/* The headers are checked, but not read. */
static cl_int compile_program(cl_program program, cl_uint count, const cl_device_id *devices,
                              const char *options, cl_uint header_count, const cl_program *headers,
                              const char **names, void (*listener)(cl_program, void *), void *data) {
    (void)data;
    ENTER("clCompileProgram", program, PROGRAM);
    require_version(program, 12);
    if (!headers != !header_count || !names != !header_count)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < header_count; i++) {
        check_handle(headers[i], PROGRAM);
        if (!names[i][0])
            return CL_INVALID_VALUE;
    }
    return make_into(program, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                     (struct targets){count, devices, listener}, options, CL_COMPILE_PROGRAM_FAILURE);
}

/* A binary does not say what it is, so one that has not been built passes. */
static bool is_linkable(cl_program program) {
    return program->status == CL_BUILD_NONE
               ? !program->from_source
               : program->status == CL_BUILD_SUCCESS && program->type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
}

/* Joins the sources. The kernels' parameters are told only if every input was compiled to tell them. As on
 * NVIDIA, a link that fails gives no program and so no log, not even to a callback. */
static cl_program link_program(cl_context context, cl_uint count, const cl_device_id *devices,
                               const char *options, cl_uint input_count, const cl_program *inputs,
                               void (*listener)(cl_program, void *), void *data, cl_int *error) {
    ENTER_MAKER("clLinkProgram", context, CONTEXT);
    require_version(context, 12);
    if (input_count == 0 || !inputs)
        return REFUSE(CL_INVALID_VALUE);
    for (cl_uint i = 0; i < input_count; i++) {
        check_handle(inputs[i], PROGRAM);
        if (inputs[i]->base.context != context || !is_linkable(inputs[i]))
            return REFUSE(CL_INVALID_OPERATION);
    }
    cl_program program = make_program(context, "", 0);
    program->from_source = true;
    for (cl_uint i = 0; i < input_count; i++) {
        append(&program->source, inputs[i]->source, strlen(inputs[i]->source));
        append(&program->source, "\n", 1);
        program->from_source = program->from_source && strstr(inputs[i]->options, "-cl-kernel-arg-info");
    }
    bool is_library = options && strstr(options, "-create-library");
    cl_int code =
        make_into(program, is_library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
                  (struct targets){count, devices, NULL}, program->from_source ? "-cl-kernel-arg-info" : "",
                  CL_LINK_PROGRAM_FAILURE);
    if (code == CL_SUCCESS)
        return MADE(program);
    release(program);
    if (listener)
        listener(NULL, data);
    return REFUSE(code);
}

static cl_int get_build_info(cl_program program, cl_device_id device, QUERY_PARAMETERS) {
    ENTER_QUERY("clGetProgramBuildInfo", program, PROGRAM);
    if (!has_device(program->base.context, device))
        return CL_INVALID_DEVICE;
    const char *log = program->status == CL_BUILD_ERROR ? build_error(program, device) : NULL;
    switch (query) {
    case CL_PROGRAM_BUILD_STATUS:
        return REPLY(cl_build_status, program->status);
    case CL_PROGRAM_BUILD_OPTIONS:
        return reply_string(reply, program->options);
    case CL_PROGRAM_BUILD_LOG:
        return reply_string(reply, log ? log : "");
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int reply_binaries(struct reply reply, cl_program program, cl_uint query) {
    cl_uint count = program->base.context->device_count;
    size_t mark_size = strlen(binary_mark), source_size = strlen(program->source);
    size_t sizes[MAX_CONTEXT_DEVICES];
    for (cl_uint i = 0; i < count; i++)
        sizes[i] = program->status == CL_BUILD_SUCCESS ? mark_size + source_size : 0;
    if (query == CL_PROGRAM_BINARY_SIZES)
        return reply_bytes(reply, sizes, count * sizeof *sizes);
    unsigned char **binaries = reply.value;
    if (binaries && reply.capacity < count * sizeof *binaries)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; binaries && i < count; i++) {
        if (binaries[i] && sizes[i]) {
            memcpy(binaries[i], binary_mark, mark_size);
            memcpy(binaries[i] + mark_size, program->source, source_size);
        }
    }
    return reply_bytes((struct reply){.size = reply.size}, NULL, count * sizeof *binaries);
}

static cl_int reply_kernels(struct reply reply, cl_program program, cl_uint query) {
    if (program->status != CL_BUILD_SUCCESS || program->type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
        return CL_INVALID_PROGRAM_EXECUTABLE;
    struct signature signature;
    char *names = allocate(1);
    size_t count = 0;
    for (const char *at = program->source; (at = next_signature(at, &signature)); count++) {
        append(&names, ";", count > 0);
        append(&names, signature.name, strlen(signature.name));
    }
    cl_int code = query == CL_PROGRAM_NUM_KERNELS ? REPLY(size_t, count) : reply_string(reply, names);
    free(names);
    return code;
}

static cl_int get_program_info(cl_program program, QUERY_PARAMETERS) {
    ENTER_QUERY("clGetProgramInfo", program, PROGRAM);
    cl_context context = program->base.context;
    switch (query) {
    case CL_PROGRAM_REFERENCE_COUNT:
        return REPLY(cl_uint, program->base.retains);
    case CL_PROGRAM_CONTEXT:
        return REPLY(cl_context, context);
    case CL_PROGRAM_NUM_DEVICES:
        return REPLY(cl_uint, context->device_count);
    case CL_PROGRAM_DEVICES:
        return reply_bytes(reply, context->devices, context->device_count * sizeof(cl_device_id));
    case CL_PROGRAM_SOURCE:
        return reply_string(reply, program->from_source ? program->source : "");
    case CL_PROGRAM_BINARY_SIZES:
    case CL_PROGRAM_BINARIES:
        return reply_binaries(reply, program, query);
    case CL_PROGRAM_NUM_KERNELS:
    case CL_PROGRAM_KERNEL_NAMES:
        return reply_kernels(reply, program, query);
    default:
        return CL_INVALID_VALUE;
    }
}

COUNTING_CALLS(Program, cl_program, PROGRAM)

void install_programs(void) {
    dispatch.clCreateProgramWithSource = create_with_source;
    dispatch.clCreateProgramWithBinary = create_with_binary;
    dispatch.clCreateProgramWithIL = create_with_il;
    dispatch.clBuildProgram = build_program;
    dispatch.clCompileProgram = compile_program;
    dispatch.clLinkProgram = link_program;
    dispatch.clGetProgramBuildInfo = get_build_info;
    dispatch.clGetProgramInfo = get_program_info;
    dispatch.clRetainProgram = retain_handle;
    dispatch.clReleaseProgram = release_handle;
}
