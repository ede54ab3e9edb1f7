/* Programs: from source, binaries or SPIR-V. */
#include "compute/program.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "os/locale.h"
#include "query/platform.h"

static void program_destroy(handle *self) {
    opencl.clReleaseProgram(self->id);
}

static cl_int program_info(handle *self, cl_uint code, size_t size, void *value, size_t *size_out) {
    return opencl.clGetProgramInfo(self->id, code, size, value, size_out);
}

const handle_type program_type = {.name = "program",
                                  .is_guarded = true,
                                  .size = sizeof(handle),
                                  .destroy = program_destroy,
                                  .info = program_info};

static handle *check_program(lua_State *L, int index) {
    return handle_check(L, index, &program_type);
}

static void check_members(lua_State *L, int list, const context *owner, cl_device_id *ids, cl_uint count) {
    for (cl_uint i = 0; i < count; i++) {
        lua_rawgeti(L, list, (lua_Integer)i + 1);
        ids[i] = owner->members[check_member(L, -1, owner)].device->id;
        lua_pop(L, 1);
    }
}

/* programFromSource(context, source) -> program */
static int core_program_from_source(lua_State *L) {
    size_t length;
    const char *source = check_string(L, 2, "the source", &length);
    handle *self = handle_new(L, &program_type, 1);
    context *owner = check_context(L, 1);
    handle_open(self, CL_CREATE(L, clCreateProgramWithSource, owner->base.id, 1, &source, &length),
                &owner->base, 0);
    return 1;
}

/* programFromBinaries(context, devices, binaries) -> program */
static int core_program_from_binaries(lua_State *L) {
    cl_uint count;
    cl_device_id *ids = push_id_list(L, 2, &count);
    const unsigned char **binaries = push_id_list(L, 2, &count);
    size_t *sizes = lua_newuserdatauv(L, count * sizeof *sizes, 0);
    handle *self = handle_new(L, &program_type, 1);
    context *owner = check_context(L, 1);
    check_members(L, 2, owner, ids, count);
    for (cl_uint i = 0; i < count; i++) {
        lua_rawgeti(L, 3, (lua_Integer)i + 1);
        binaries[i] = (const unsigned char *)check_string(L, -1, "a binary", &sizes[i]);
        lua_pop(L, 1);
    }
    cl_program id =
        CL_CREATE(L, clCreateProgramWithBinary, owner->base.id, count, ids, sizes, binaries, NULL);
    handle_open(self, id, &owner->base, 0);
    return 1;
}

/* programFromIL(context, bytes, platform | nil) -> program; a platform says to use cl_khr_il_program */
static int core_program_from_il(lua_State *L) {
    lua_settop(L, 3);
    size_t size;
    const char *bytes = check_string(L, 2, "the SPIR-V", &size);
    handle *self = handle_new(L, &program_type, 1);
    context *owner = check_context(L, 1);
    __typeof__(clCreateProgramWithIL) *create =
        lua_isnil(L, 3) ? CL_FUNCTION(L, clCreateProgramWithIL)
                        : (__typeof__(create))opencl.clGetExtensionFunctionAddressForPlatform(
                              ((handle *)handle_check(L, 3, &platform_type))->id, "clCreateProgramWithILKHR");
    if (create == NULL)
        fail(L, "SPIR-V needs a loader and a driver with OpenCL 2.1 or cl_khr_il_program");
    cl_int status = CL_SUCCESS;
    cl_program id = create(owner->base.id, bytes, size, &status);
    handle_open(self, check_created(L, "clCreateProgramWithIL", id, &status), &owner->base, 0);
    return 1;
}

/* swapPrograms(program, other) -> whether neither had kernels, and so each now has the other's place in the
 * driver */
static int core_swap_programs(lua_State *L) {
    handle *self = check_program(L, 1), *other = check_program(L, 2);
    bool is_free = self->parent == other->parent && self->children == NULL && other->children == NULL;
    if (is_free) {
        void *id = self->id;
        self->id = other->id;
        other->id = id;
    }
    lua_pushboolean(L, is_free);
    return 1;
}

/* buildProgram(program, devices, options) -> status
 * Compilers are called in the C locale: in a Turkish one, Clang on Arm does not find its option -I. */
static int core_build_program(lua_State *L) {
    cl_uint count;
    const char *options = check_string(L, 3, "the options", NULL);
    cl_device_id *ids = push_id_list(L, 2, &count);
    handle *self = check_program(L, 1);
    check_members(L, 2, context_of(self), ids, count);
    void *locale = os_enter_c_locale();
    cl_int status = opencl.clBuildProgram(self->id, count, ids, options, NULL, NULL);
    os_leave_c_locale(locale);
    lua_pushinteger(L, status);
    return 1;
}

static void check_programs(lua_State *L, int list, const context *owner, cl_program *ids, cl_uint count) {
    for (cl_uint i = 0; i < count; i++) {
        lua_rawgeti(L, list, (lua_Integer)i + 1);
        ids[i] = ((handle *)check_in_context(L, -1, &program_type, owner))->id;
        lua_pop(L, 1);
    }
}

/* compileProgram(program, devices, options, headers, their names) -> status */
static int core_compile_program(lua_State *L) {
    cl_uint count, header_count;
    const char *options = check_string(L, 3, "the options", NULL);
    cl_device_id *ids = push_id_list(L, 2, &count);
    cl_program *headers = push_id_list(L, 4, &header_count);
    const char **names = push_id_list(L, 4, &header_count);
    handle *self = check_program(L, 1);
    check_members(L, 2, context_of(self), ids, count);
    check_programs(L, 4, context_of(self), headers, header_count);
    for (cl_uint i = 0; i < header_count; i++) {
        lua_rawgeti(L, 5, (lua_Integer)i + 1);
        names[i] = check_string(L, -1, "a header's name", NULL);
        lua_pop(L, 1);
    }
    bool has_headers = header_count > 0;
    void *locale = os_enter_c_locale();
    cl_int status =
        opencl.clCompileProgram(self->id, count, ids, options, header_count, has_headers ? headers : NULL,
                                has_headers ? names : NULL, NULL, NULL);
    os_leave_c_locale(locale);
    lua_pushinteger(L, status);
    return 1;
}

/* What clLinkProgram is given. */
typedef struct link_request {
    cl_context context;
    cl_uint device_count, input_count;
    cl_device_id *devices;
    cl_program *inputs;
    const char *options;
} link_request;

/* Where a link's callback leaves its program, or the box's own address for none. Of the callback and the
 * caller, the later one frees it. */
typedef _Atomic(void *) mailbox;

static void CL_CALLBACK keep_program(cl_program id, void *data) {
    bool is_kept = id != NULL && opencl.clRetainProgram(id) == CL_SUCCESS;
    if (atomic_exchange((mailbox *)data, is_kept ? (void *)id : data) == NULL)
        return;
    if (is_kept)
        opencl.clReleaseProgram(id);
    free(data);
}

static cl_program call_linker(const link_request *request, mailbox *box, cl_int *status) {
    void *locale = os_enter_c_locale();
    cl_program linked = opencl.clLinkProgram(request->context, request->device_count, request->devices,
                                             request->options, request->input_count, request->inputs,
                                             box != NULL ? keep_program : NULL, (void *)box, status);
    os_leave_c_locale(locale);
    return linked;
}

/* PoCL and Clover show the program of a failed link, which has the log, only to a callback. */
static cl_program catch_failed_link(const link_request *request) {
    mailbox *box = calloc(1, sizeof *box);
    if (box == NULL)
        return NULL;
    cl_int status;
    cl_program returned = call_linker(request, box, &status);
    if (returned != NULL)
        opencl.clReleaseProgram(returned);
    void *left = atomic_exchange(box, (void *)box);
    cl_program caught = left != (void *)box ? left : NULL;
    if (left != NULL)
        free((void *)box);
    return caught;
}

/* linkPrograms(context, devices, options, programs) -> status, program | nil; a link that fails may still
 * give a program, for its log */
static int core_link_programs(lua_State *L) {
    link_request request = {.options = check_string(L, 3, "the options", NULL)};
    request.devices = push_id_list(L, 2, &request.device_count);
    request.inputs = push_id_list(L, 4, &request.input_count);
    handle *self = handle_new(L, &program_type, 1);
    context *owner = check_context(L, 1);
    check_members(L, 2, owner, request.devices, request.device_count);
    check_programs(L, 4, owner, request.inputs, request.input_count);
    request.context = owner->base.id;
    cl_int status = CL_SUCCESS;
    cl_program id = call_linker(&request, NULL, &status);
    if (id == NULL && status == CL_LINK_PROGRAM_FAILURE)
        id = catch_failed_link(&request);
    lua_pushinteger(L, id == NULL && status == CL_SUCCESS ? CL_OUT_OF_RESOURCES : status);
    if (id == NULL)
        return 1;
    handle_open(self, id, &owner->base, 0);
    lua_insert(L, -2);
    return 2;
}

static void ask_log(lua_State *L, size_t size, void *value, size_t *size_out) {
    handle *self = check_program(L, 1);
    const context *owner = context_of(self);
    CL_CHECK(L, clGetProgramBuildInfo, self->id, owner->members[check_member(L, 2, owner)].device->id,
             CL_PROGRAM_BUILD_LOG, size, value, size_out);
}

/* buildLog(program, device) -> bytes */
static int core_build_log(lua_State *L) {
    size_t size = 0;
    ask_log(L, 0, NULL, &size);
    char *bytes = memset(lua_newuserdatauv(L, size, 0), 0, size);
    if (size > 0)
        ask_log(L, size, bytes, NULL);
    lua_pushlstring(L, bytes, size);
    return 1;
}

/* programBinaries(program, sizes) -> binaries, in the order of CL_PROGRAM_DEVICES */
static int core_program_binaries(lua_State *L) {
    cl_uint count;
    unsigned char **binaries = push_id_list(L, 2, &count);
    lua_createtable(L, (int)count, 0);
    for (cl_uint i = 0; i < count; i++) {
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        binaries[i] = lua_newuserdatauv(L, check_size(L, -1, "a size"), 0);
        lua_rawseti(L, -3, (lua_Integer)i + 1);
        lua_pop(L, 1);
    }
    CL_CHECK(L, clGetProgramInfo, check_program(L, 1)->id, CL_PROGRAM_BINARIES, count * sizeof *binaries,
             binaries, NULL);
    for (cl_uint i = 0; i < count; i++) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        lua_pushlstring(L, (const char *)binaries[i], (size_t)lua_rawlen(L, -1));
        lua_rawseti(L, -3, (lua_Integer)i + 1);
        lua_pop(L, 1);
    }
    return 1;
}

void open_program(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"programFromSource", core_program_from_source},
        {"programFromBinaries", core_program_from_binaries},
        {"programFromIL", core_program_from_il},
        {"swapPrograms", core_swap_programs},
        {"buildProgram", core_build_program},
        {"compileProgram", core_compile_program},
        {"linkPrograms", core_link_programs},
        {"buildLog", core_build_log},
        {"programBinaries", core_program_binaries},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    handle_register(L, &program_type, NULL, NULL);
}
