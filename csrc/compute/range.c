/* The limits on the sizes of a launch. */
#include "compute/range.h"

#include <string.h>

/* A driver that is left to choose makes groups at least this large, if that divides the global size. */
#define SMALL_GROUP 16

typedef struct reason {
    char text[256];
} reason;

/* In floating point, where it cannot wrap around. */
static double items_in(const sizes *self) {
    return (double)self->along[0] * (double)self->along[1] * (double)self->along[2];
}

void range_check_group_count(lua_State *L, const kernel *target, const range *self) {
    double groups = items_in(&self->global);
    if (groups <= UINT32_MAX)
        return;
    if (self->local.count != 0)
        groups /= items_in(&self->local);
    else if (self->global.along[0] % SMALL_GROUP == 0)
        groups /= SMALL_GROUP;
    if (groups > UINT32_MAX)
        fail(L, "kernel '%s': %.0f work-groups are more than the limit of %u; give a larger local size",
             target->name, groups, UINT32_MAX);
}

static bool is_too_large(const sizes *local, size_t limit, reason *out) {
    if (items_in(local) <= (double)limit)
        return false;
    snprintf(out->text, sizeof out->text,
             "a local size of %.0f work-items is more than its limit of %zu on this device", items_in(local),
             limit);
    return true;
}

static bool is_too_long(const sizes *local, const member *device, reason *out) {
    for (cl_uint i = 0; i < local->count; i++) {
        if (local->along[i] > device->item_sizes[i]) {
            snprintf(out->text, sizeof out->text,
                     "the local size %zu is more than the device's limit of %zu in dimension %u",
                     local->along[i], device->item_sizes[i], i + 1);
            return true;
        }
    }
    return false;
}

static size_t largest_divisor(size_t number, size_t most) {
    size_t divisor = most < number ? most : number;
    while (number % divisor != 0)
        divisor--;
    return divisor;
}

static bool is_uneven(const range *self, reason *out) {
    for (cl_uint i = 0; i < self->local.count; i++) {
        size_t global = self->global.along[i], local = self->local.along[i];
        if (global % local != 0) {
            snprintf(out->text, sizeof out->text,
                     "the local size %zu does not divide the global size %zu in dimension %u; "
                     "use a local size of %zu or nil, or round the global size up to %ju",
                     local, global, i + 1, largest_divisor(global, local),
                     ((uintmax_t)global / local + 1) * local);
            return true;
        }
    }
    return false;
}

void range_check_group_size(lua_State *L, const kernel *target, const member *device, const range *self) {
    reason why;
    if (is_too_large(&self->local, device->group_size, &why))
        fail(L, "kernel '%s': %s", target->name, why.text);
}

void range_require_group(lua_State *L, const kernel *target, const size_t required[3], range *self) {
    size_t *local = self->local.along;
    if (self->local.count == 0) {
        self->local.count = self->global.count;
        memcpy(local, required, self->local.count * sizeof *local);
    }
    if (memcmp(required, local, sizeof self->local.along) != 0)
        fail(L, "kernel '%s' requires the local size %zu x %zu x %zu, got %zu x %zu x %zu", target->name,
             required[0], required[1], required[2], local[0], local[1], local[2]);
}

/* The kernel's own limit comes last, since it is the least reliable. */
void range_explain_refusal(lua_State *L, const kernel *target, cl_uint place, const range *self,
                           cl_int status) {
    const member *device = &target->context->members[place];
    bool is_bad_shape = status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE;
    if (!is_bad_shape && status != CL_OUT_OF_RESOURCES)
        return;
    reason why;
    if (is_too_large(&self->local, device->group_size, &why) || is_too_long(&self->local, device, &why) ||
        (is_bad_shape && is_uneven(self, &why)) ||
        is_too_large(&self->local, target->limits[place].group_size, &why))
        fail(L, "kernel '%s': %s\nclEnqueueNDRangeKernel: %s (%d)", target->name, why.text,
             error_name(status), status);
}
