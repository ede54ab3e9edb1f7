/* Checking a Lua value against a kernel's parameter and handing it to the driver. */
#include <stdarg.h>
#include <string.h>

#include "compute/buffer.h"
#include "compute/kernel.h"

/* What cl.scalar and cl.localMemory make. */
typedef struct typed_argument {
    handle base;
    element_type element; /* unknown for local memory that was given in bytes */
    size_t size;
    char value[LARGEST_ELEMENT];
} typed_argument;

static const handle_type scalar_type = {.name = "scalar", .size = sizeof(typed_argument)};
static const handle_type local_type = {.name = "localMemory", .size = sizeof(typed_argument)};

/* One argument on its way. */
typedef struct setting {
    lua_State *L;
    kernel *kernel;
    cl_uint offset;
    parameter *parameter;
    int value, notes;
    const reference *userdata; /* of the value, if it is an object of ours */
} setting;

void fail_argument(lua_State *L, const kernel *self, cl_uint offset, const char *format, ...) {
    char problem[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    const parameter *wanted = &self->parameters[offset];
    if (wanted->name[0] == '\0' && wanted->type_name[0] == '\0')
        fail(L, "kernel '%s', argument %u: %s", self->name, offset + 1, problem);
    fail(L, "kernel '%s', argument %u (%s %s): %s", self->name, offset + 1, wanted->type_name, wanted->name,
         problem);
}

#define REFUSE(self, ...) fail_argument((self)->L, (self)->kernel, (self)->offset, __VA_ARGS__)

static _Noreturn void refuse_kind(const setting *self, const char *expected) {
    REFUSE(self, "expected %s, got %s", expected, describe(self->L, self->value).text);
}

static void give(const setting *self, size_t size, const void *bytes, const reference *userdata) {
    parameter *target = self->parameter;
    target->is_set = false;
    if (userdata != NULL || target->userdata != NULL) {
        target->userdata = NULL;
        lua_pushvalue(self->L, self->value);
        lua_rawseti(self->L, self->notes, (lua_Integer)self->offset + 1);
    }
    cl_int status = opencl.clSetKernelArg(self->kernel->base.id, self->offset, size, bytes);
    if (status == CL_INVALID_ARG_SIZE)
        REFUSE(self, "clSetKernelArg: CL_INVALID_ARG_SIZE (%d)\nthe parameter is not %zu bytes long", status,
               size);
    if (status != CL_SUCCESS)
        REFUSE(self, "clSetKernelArg: %s (%d)", error_name(status) != NULL ? error_name(status) : "error",
               status);
    target->is_set = true;
    target->userdata = userdata;
    target->size = size;
}

static void give_bytes(const setting *self, size_t size, const void *bytes) {
    parameter *target = self->parameter;
    bool is_small = size <= sizeof target->value;
    if (is_small && target->is_set && target->userdata == NULL && target->size == size &&
        memcmp(target->value, bytes, size) == 0)
        return;
    give(self, size, bytes, NULL);
    if (is_small)
        memcpy(target->value, bytes, size);
}

static bool is_a(const setting *self, const handle_type *type) {
    return self->userdata != NULL && self->userdata->type == type;
}

static void *check_open(const setting *self, const handle_type *type, const char *expected) {
    if (!is_a(self, type))
        refuse_kind(self, expected);
    handle *object = handle_behind(self->userdata);
    if (object == NULL)
        REFUSE(self, "this %s was released", type->name);
    if (!object->needs_no_driver && context_of(object) != self->kernel->context)
        REFUSE(self, "the %s belongs to another context (%p, not %p)", type->name,
               context_of(object)->base.id, self->kernel->context->base.id);
    return object;
}

static void give_object(const setting *self, const handle *object) {
    give(self, sizeof object->id, &object->id, self->userdata);
}

/* Only the scalar must agree: kernels commonly read floats as float4, and the reverse. */
static void check_pointee(const setting *self, element_type given, const char *what) {
    element_type wanted = self->parameter->element;
    if (wanted.size != 0 && given.size != 0 && wanted.scalar != given.scalar)
        REFUSE(self, "expected %s of %s, got %s of %s", what, element_name(wanted).text, what,
               element_name(given).text);
}

static void set_buffer(const setting *self) {
    if (self->userdata == NULL && lua_isnil(self->L, self->value)) {
        give_bytes(self, sizeof(cl_mem), &(cl_mem){NULL});
        return;
    }
    const memory *buffer = check_open(self, &buffer_type, "a buffer");
    check_pointee(self, buffer->element, "a buffer");
    give_object(self, &buffer->base);
}

static void set_local(const setting *self) {
    const typed_argument *local = check_open(self, &local_type, "cl.localMemory(type, count)");
    check_pointee(self, local->element, "local memory");
    cl_ulong most = 0;
    for (cl_uint i = 0; i < self->kernel->context->member_count; i++)
        if (most < self->kernel->context->members[i].local_memory)
            most = self->kernel->context->members[i].local_memory;
    if (local->size > most)
        REFUSE(self, "%zu bytes of local memory are more than the device's %llu", local->size,
               (unsigned long long)most);
    if (!self->parameter->is_set || self->parameter->size != local->size)
        give(self, local->size, NULL, NULL);
}

static void set_image(const setting *self) {
    const memory *image = check_open(self, &image_type, "an image");
    const parameter *wanted = self->parameter;
    if (wanted->dimensions != 0 && wanted->dimensions != image->dimensions)
        REFUSE(self, "got a %dD image", image->dimensions);
    if (wanted->access == CL_KERNEL_ARG_ACCESS_READ_ONLY && (image->flags & CL_MEM_WRITE_ONLY))
        REFUSE(self, "the kernel reads this image, which was made WRITE_ONLY");
    if (wanted->access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY && (image->flags & CL_MEM_READ_ONLY))
        REFUSE(self, "the kernel writes this image, which was made READ_ONLY");
    give_object(self, &image->base);
}

static void set_sampler(const setting *self) {
    give_object(self, check_open(self, &sampler_type, "a sampler"));
}

static void set_struct(const setting *self) {
    size_t size, most = self->kernel->context->members[0].largest_argument;
    const char *bytes = lua_tolstring(self->L, self->value, &size);
    if (size == 0 || size > most)
        REFUSE(self, "a struct must be 1 to %zu bytes long, got %zu", most, size);
    give_bytes(self, size, bytes);
}

/* Sets a number or a list of them, if the value is what the parameter takes. */
static bool set_plain(const setting *self) {
    element_type wanted = self->parameter->element;
    char bytes[LARGEST_ELEMENT];
    if (wanted.size == 0 || !element_store(self->L, self->value, wanted, bytes))
        return false;
    if (wanted.size == sizeof(cl_int)) /* the usual int or float, which a constant size copies in one step */
        give_bytes(self, sizeof(cl_int), bytes);
    else
        give_bytes(self, wanted.size, bytes);
    return true;
}

static void set_value(const setting *self) {
    lua_State *L = self->L;
    element_type wanted = self->parameter->element;
    if (is_a(self, &scalar_type)) {
        const typed_argument *scalar = check_open(self, &scalar_type, "cl.scalar(type, value)");
        if (wanted.size != 0 &&
            (wanted.scalar != scalar->element.scalar || wanted.width != scalar->element.width))
            REFUSE(self, "got a cl.scalar of type %s", element_name(scalar->element).text);
        give_bytes(self, scalar->size, scalar->value);
    } else if (wanted.size != 0) {
        REFUSE(self, "%s", element_complain(L, self->value, wanted).text);
    } else if (lua_type(L, self->value) == LUA_TSTRING) {
        set_struct(self);
    } else {
        REFUSE(self,
               "the driver does not reveal this type: pass cl.scalar(type, value), or a struct from "
               "string.pack, not %s",
               describe(L, self->value).text);
    }
}

static parameter_kind kind_of_hidden(const setting *self) {
    return is_a(self, &image_type) ? TAKES_IMAGE : is_a(self, &sampler_type) ? TAKES_SAMPLER : TAKES_VALUE;
}

HOT_PATH void argument_set(lua_State *L, kernel *self, cl_uint offset, int value, int notes) {
    parameter *target = &self->parameters[offset];
    setting step = {L, self, offset, target, value, notes, NULL};
    if (target->kind == TAKES_VALUE && set_plain(&step))
        return;
    step.userdata = to_reference(L, value);
    if (step.userdata != NULL && step.userdata == target->userdata && handle_behind(step.userdata) != NULL)
        return;
    switch (target->kind == TAKES_HIDDEN ? kind_of_hidden(&step) : target->kind) {
    case TAKES_BUFFER:
        set_buffer(&step);
        break;
    case TAKES_LOCAL:
        set_local(&step);
        break;
    case TAKES_IMAGE:
        set_image(&step);
        break;
    case TAKES_SAMPLER:
        set_sampler(&step);
        break;
    case TAKES_VALUE:
        set_value(&step);
        break;
    default:
        REFUSE(&step, "pipes and device-side queues are not supported");
    }
}

static typed_argument *push_typed(lua_State *L, const handle_type *type, element_type element, size_t size) {
    typed_argument *self = handle_new(L, type, 0);
    self->element = element;
    self->size = size;
    self->base.needs_no_driver = true;
    handle_open(&self->base, NULL, NULL, 0);
    return self;
}

/* scalar(type, value) -> argument */
static int core_scalar(lua_State *L) {
    lua_settop(L, 2);
    element_type type = element_check(L, 1);
    if (!element_store(L, 2, type, push_typed(L, &scalar_type, type, type.size)->value))
        fail(L, "%s", element_complain(L, 2, type).text);
    return 1;
}

/* localMemory(type | nil, bytes) -> argument */
static int core_local_memory(lua_State *L) {
    push_typed(L, &local_type, lua_isnil(L, 1) ? (element_type){0} : element_check(L, 1),
               check_size(L, 2, "the size"));
    return 1;
}

void open_argument(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"scalar", core_scalar}, {"localMemory", core_local_memory}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    handle_register(L, &scalar_type, NULL, NULL);
    handle_register(L, &local_type, NULL, NULL);
}
