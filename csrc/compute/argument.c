/* Checking a Lua value against a kernel's parameter and handing it to the driver. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "compute/array.h"
#include "compute/image.h"
#include "compute/reachable.h"
#include "compute/typed.h"
#include "os/locale.h"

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

/* The driver is called between this and end_giving. */
static void begin_giving(const setting *self, const reference *userdata) {
    parameter *target = self->parameter;
    target->is_set = false;
    if (userdata != NULL || target->userdata != NULL) {
        target->userdata = NULL;
        lua_pushvalue(self->L, self->value);
        lua_rawseti(self->L, self->notes, (lua_Integer)self->offset + 1);
    }
}

static void end_giving(const setting *self, const char *call, cl_int status, size_t size,
                       const reference *userdata) {
    parameter *target = self->parameter;
    if (status == CL_INVALID_ARG_SIZE)
        REFUSE(self, "%s: CL_INVALID_ARG_SIZE (%d)\nthe parameter is not %zu bytes long", call, status, size);
    if (status != CL_SUCCESS)
        REFUSE(self, "%s: %s (%d)", call, error_name(status) != NULL ? error_name(status) : "error", status);
    target->is_set = true;
    target->userdata = userdata;
    target->size = size;
}

static void give(const setting *self, size_t size, const void *bytes, const reference *userdata) {
    begin_giving(self, userdata);
    end_giving(self, "clSetKernelArg",
               opencl.clSetKernelArg(self->kernel->base.id, self->offset, size, bytes), size, userdata);
}

static char *room_for_value(const setting *self, size_t size) {
    parameter *target = self->parameter;
    if (size <= sizeof target->value)
        return target->value;
    char *room = realloc(target->large_value, size);
    if (room == NULL)
        fail(self->L, "not enough memory");
    return target->large_value = room;
}

static void give_bytes(const setting *self, size_t size, const void *bytes) {
    parameter *target = self->parameter;
    if (target->is_set && target->userdata == NULL && target->size == size &&
        memcmp(value_of(target), bytes, size) == 0)
        return;
    char *kept = room_for_value(self, size);
    give(self, size, bytes, NULL);
    memcpy(kept, bytes, size);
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

/* Only the scalars' sizes and kinds must agree: kernels commonly read floats as float4, and ints as uints. A
 * pointer to bytes takes anything, and bytes suit any pointer whose type is not spelt out. */
static bool suits_pointer(const parameter *target, element_type given) {
    element_type wanted = target->element;
    if (wanted.scalar == given.scalar || wanted.size == 0 || given.size == 0 || wanted.scalar <= UCHAR)
        return true;
    return are_same_but_for_sign(wanted.scalar, given.scalar) || (target->is_alias && given.scalar <= UCHAR);
}

/* Returns false if it is not known yet how the pointer must be aligned. */
static bool set_shared_array(const setting *self) {
    const array *given = (array *)handle_behind(self->userdata);
    if (given != NULL && given->shared == NULL)
        REFUSE(self,
               "expected a buffer, got an array; only one from context:createSharedArray is an argument");
    given = check_open(self, &array_type, "a shared array");
    element_type wanted = self->parameter->element;
    if (!suits_pointer(self->parameter, given->element))
        REFUSE(self, "expected a shared array of %s, got one of %s", element_name(wanted).text,
               type_name_of(given->element).text);
    /* An empty slice may start past the end, where the driver would not know the memory. */
    char *start = given->shared->base.id, *address = given->count > 0 ? given->base.id : start;
    if (address != start) {
        size_t alignment = wanted.size != 0 ? wanted.size : self->parameter->alignment;
        if (alignment == 0)
            return false;
        if ((size_t)(address - start) % alignment != 0)
            REFUSE(self, "a slice for this pointer must start at a multiple of %zu bytes", alignment);
    }
    self->kernel->may_reach_shared = true;
    begin_giving(self, self->userdata);
    end_giving(self, "clSetKernelArgSVMPointer",
               opencl.clSetKernelArgSVMPointer(self->kernel->base.id, self->offset, address), sizeof address,
               self->userdata);
    memcpy(self->parameter->value, &address, sizeof address);
    self->parameter->is_stuck = self->kernel->context->keeps_shared_arguments;
    return true;
}

static void unstick(const setting *self) {
    if (self->parameter->is_stuck)
        reachable_renew_kernel(self->L, self->kernel, self->offset, self->notes);
}

static void set_buffer(const setting *self) {
    if (self->userdata != NULL ? is_a(self, &null_type) : lua_isnil(self->L, self->value)) {
        unstick(self);
        give_bytes(self, sizeof(cl_mem), &(cl_mem){NULL});
        return;
    }
    const memory *buffer = check_open(self, &buffer_type, "a buffer");
    if (!suits_pointer(self->parameter, buffer->element)) {
        description wanted = element_name(self->parameter->element);
        REFUSE(self,
               "expected a buffer of %s, got a buffer of %s; make it with that type, or pass buffer:as "
               "\"%s\" to have its bytes read so",
               wanted.text, type_name_of(buffer->element).text, wanted.text);
    }
    unstick(self);
    give_object(self, &buffer->base);
}

static void set_local(const setting *self) {
    const typed_argument *local = check_open(self, &local_type, "cl.localMemory(type, count)");
    if (!suits_pointer(self->parameter, local->element))
        REFUSE(self, "expected local memory of %s, got local memory of %s",
               element_name(self->parameter->element).text, type_name_of(local->element).text);
    cl_ulong most = 0;
    for (cl_uint i = 0; i < self->kernel->context->member_count; i++)
        if (most < self->kernel->context->members[i].local_memory)
            most = self->kernel->context->members[i].local_memory;
    if (local->size > most)
        REFUSE(self, "%zu bytes of local memory are more than the device's %llu", local->size,
               (unsigned long long)most);
    size_t before = self->parameter->size;
    if (self->parameter->is_set && before == local->size)
        return;
    give(self, local->size, NULL, NULL);
    self->kernel->local_argument_bytes += (cl_ulong)local->size - before;
}

static bool has_depth_order(const memory *image) {
    cl_image_format format = {CL_DEPTH, 0};
    opencl.clGetImageInfo(image->base.id, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    return format.image_channel_order == CL_DEPTH;
}

static void set_image(const setting *self) {
    const parameter *wanted = self->parameter;
    if (wanted->image_kind == CL_MEM_OBJECT_IMAGE1D_BUFFER && is_a(self, &buffer_type))
        REFUSE(self, "expected an image, got a buffer; pass context:createImage1dBuffer(buffer, format)");
    const memory *image = check_open(self, &image_type, "an image");
    if (wanted->image_kind != 0 && wanted->image_kind != image->image_kind)
        REFUSE(self, "expected a %s image, got a %s image", image_kind_name(wanted->image_kind),
               image_kind_name(image->image_kind));
    if (wanted->wants_depth && !has_depth_order(image))
        REFUSE(self, "expected an image with the channel order DEPTH");
    bool does_both = wanted->access == CL_KERNEL_ARG_ACCESS_READ_WRITE;
    if ((does_both || wanted->access == CL_KERNEL_ARG_ACCESS_READ_ONLY) && (image->flags & CL_MEM_WRITE_ONLY))
        REFUSE(self, "the kernel reads this image, which was made WRITE_ONLY");
    if ((does_both || wanted->access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY) && (image->flags & CL_MEM_READ_ONLY))
        REFUSE(self, "the kernel writes this image, which was made READ_ONLY");
    give_object(self, &image->base);
}

static void set_sampler(const setting *self) {
    give_object(self, check_open(self, &sampler_type, "a sampler"));
}

static void set_pipe(const setting *self) {
    const memory *given = check_open(self, &pipe_type, "a pipe");
    element_type wanted = self->parameter->element;
    if (wanted.size != 0 &&
        (wanted.size != given->element.size || !are_same_but_for_sign(wanted.scalar, given->element.scalar)))
        REFUSE(self, "expected a pipe of %s (%u bytes), got a pipe of %s (%u bytes)",
               type_name_of(wanted).text, (unsigned)wanted.size, type_name_of(given->element).text,
               (unsigned)given->element.size);
    give_object(self, &given->base);
}

/* For a type whose size the compiler did not tell. */
static void set_unchecked_bytes(const setting *self) {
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

/* Behind a typedef the script may not know the exact type, so one of the same size and kind will do. A ushort
 * holds the bits of a half. */
static bool suits_value(const parameter *target, element_type given) {
    element_type wanted = target->element;
    if (!target->is_alias)
        return wanted.size == 0 || (wanted.scalar == given.scalar && wanted.width == given.width);
    return wanted.size == given.size && (are_same_but_for_sign(wanted.scalar, given.scalar) ||
                                         (wanted.scalar == HALF && given.scalar == USHORT));
}

static bool is_numeral(lua_State *L, int index) {
    void *locale = os_enter_c_locale();
    bool converts = lua_isnumber(L, index);
    os_leave_c_locale(locale);
    return converts;
}

/* Whether a string is the packed value of a typedef, rather than a number in quotes that happens to be as
 * long. */
static bool is_packed_alias(const setting *self) {
    size_t size = self->parameter->element.size;
    return self->parameter->is_alias && lua_type(self->L, self->value) == LUA_TSTRING &&
           lua_rawlen(self->L, self->value) == size &&
           (size < sizeof(cl_int) || !is_numeral(self->L, self->value));
}

static void set_value(const setting *self) {
    lua_State *L = self->L;
    element_type wanted = self->parameter->element;
    if (is_a(self, &scalar_type)) {
        const typed_argument *scalar = check_open(self, &scalar_type, "cl.scalar(type, value)");
        if (!suits_value(self->parameter, scalar->element))
            REFUSE(self, "expected %s, got a cl.scalar of type %s; pass the plain value",
                   element_name(wanted).text, element_name(scalar->element).text);
        give_bytes(self, scalar->size, scalar->value);
    } else if (is_packed_alias(self)) {
        give_bytes(self, wanted.size, lua_tostring(L, self->value));
    } else if (wanted.size != 0) {
        REFUSE(self, "%s", element_complain(L, self->value, wanted).text);
    } else if (lua_type(L, self->value) == LUA_TSTRING) {
        set_unchecked_bytes(self);
    } else {
        REFUSE(self,
               "the driver does not reveal this type: pass cl.scalar(type, value), or a struct's packed "
               "bytes, not %s",
               describe(L, self->value).text);
    }
}

/* rusticl 22 does not count the padding at a struct's end, which is less than a long. */
static size_t size_that_driver_takes(const setting *self) {
    const parameter *target = self->parameter;
    size_t whole = target->element.size, extent = layout_extent(target->element.layout);
    for (size_t size = whole; size > 0 && size >= extent && whole - size < sizeof(cl_long); size--)
        if (opencl.clSetKernelArg(self->kernel->base.id, self->offset, size, target->scratch) !=
            CL_INVALID_ARG_SIZE)
            return size;
    return whole;
}

/* Returns false if the struct, or a member that the value names, is not known yet. */
static bool set_struct(const setting *self) {
    parameter *target = self->parameter;
    if (target->element.layout == NULL)
        return false;
    if (is_a(self, &scalar_type)) {
        const typed_argument *scalar = check_open(self, &scalar_type, "cl.scalar(type, value)");
        if (scalar->size != target->element.size)
            REFUSE(self, "expected a table by member name, got a cl.scalar of type %s",
                   element_name(scalar->element).text);
        give_bytes(self, scalar->size, scalar->value);
        return true;
    }
    refusal why;
    if (!value_store(self->L, self->value, target->element, target->scratch, &why)) {
        if (why.is_new_member)
            return false;
        REFUSE(self, "%s", explain_refusal(&why).text);
    }
    if (target->struct_size == 0) {
        target->is_set = false;
        target->struct_size = size_that_driver_takes(self);
    }
    give_bytes(self, target->struct_size, target->scratch);
    return true;
}

static parameter_kind kind_of_hidden(const setting *self) {
    if (is_a(self, &pipe_type))
        return TAKES_PIPE;
    return is_a(self, &image_type) ? TAKES_IMAGE : is_a(self, &sampler_type) ? TAKES_SAMPLER : TAKES_VALUE;
}

HOT_PATH bool argument_set(lua_State *L, kernel *self, cl_uint offset, int value, int notes) {
    parameter *target = &self->parameters[offset];
    setting step = {L, self, offset, target, value, notes, NULL};
    if (target->kind == TAKES_VALUE && set_plain(&step))
        return true;
    reference *address = lua_touserdata(L, value);
    if (address != NULL && address == target->userdata && handle_behind(address) != NULL)
        return true;
    step.userdata = as_reference(L, value, address);
    switch (target->kind == TAKES_HIDDEN ? kind_of_hidden(&step) : target->kind) {
    case TAKES_BUFFER:
        if (is_a(&step, &array_type))
            return set_shared_array(&step);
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
    case TAKES_PIPE:
        set_pipe(&step);
        break;
    case TAKES_VALUE:
        set_value(&step);
        break;
    case TAKES_STRUCT:
        return set_struct(&step);
    case TAKES_MULTISAMPLE:
        REFUSE(&step, "a multisample image can only come from OpenGL, and sharing with it is not supported");
    default:
        REFUSE(&step, "device-side queues are not supported");
    }
    return true;
}
