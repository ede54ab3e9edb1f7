/* The shared arrays that a kernel can reach. */
#include "compute/reachable.h"

#include <stdlib.h>
#include <string.h>

#include "compute/array.h"

/* In the kernel's notes, the indirect arrays follow the arguments and the name. */
static lua_Integer place_of_indirect(const kernel *target, cl_uint offset) {
    return (lua_Integer)target->parameter_count + 2 + offset;
}

/* The arguments come first, and then the indirect arrays. */
static const reference *object_at(lua_State *L, const kernel *target, int notes, cl_uint offset) {
    if (offset < target->parameter_count)
        return target->parameters[offset].userdata;
    lua_rawgeti(L, notes, place_of_indirect(target, offset - target->parameter_count));
    const reference *userdata = to_reference(L, -1);
    lua_pop(L, 1);
    return userdata;
}

/* The memory of the next array from `offset` on, or NULL after the last. */
static shared_memory *next_memory(lua_State *L, const kernel *target, int notes, cl_uint *offset) {
    while (*offset < target->parameter_count + target->indirect_count) {
        const reference *userdata = object_at(L, target, notes, (*offset)++);
        if (userdata == NULL || userdata->type != &array_type)
            continue;
        const array *found = (array *)handle_behind(userdata);
        if (found == NULL)
            fail(L, "kernel '%s': one of its indirect arrays has been released", target->name);
        return found->shared;
    }
    return NULL;
}

void reachable_lend(lua_State *L, const kernel *target, int notes, command *launch) {
    cl_uint offset = 0;
    for (shared_memory *each; (each = next_memory(L, target, notes, &offset)) != NULL;)
        shared_lend_to_device(L, each, launch);
}

void reachable_note_use(lua_State *L, const kernel *target, int notes, const command *launch) {
    cl_uint offset = 0;
    for (shared_memory *each; (each = next_memory(L, target, notes, &offset)) != NULL;)
        shared_note_use(each, launch);
}

static cl_int copy_argument(cl_kernel to, cl_uint offset, const parameter *from) {
    const handle *object = from->userdata != NULL ? handle_behind(from->userdata) : NULL;
    if (!from->is_set || (from->userdata != NULL && object == NULL)) /* which stops a launch anyway */
        return CL_SUCCESS;
    if (object == NULL)
        return opencl.clSetKernelArg(to, offset, from->size,
                                     from->kind == TAKES_LOCAL ? NULL : value_of(from));
    if (object->type != &array_type)
        return opencl.clSetKernelArg(to, offset, sizeof object->id, &object->id);
    void *address;
    memcpy(&address, from->value, sizeof address);
    return opencl.clSetKernelArgSVMPointer(to, offset, address);
}

static cl_int copy_indirect_arrays(lua_State *L, cl_kernel to, const kernel *from, int notes) {
    void **addresses = malloc((from->indirect_count + 1) * sizeof *addresses);
    size_t count = 0;
    if (addresses == NULL)
        return CL_OUT_OF_HOST_MEMORY;
    for (cl_uint i = 0; i < from->indirect_count; i++) {
        const array *listed = (array *)handle_behind(object_at(L, from, notes, from->parameter_count + i));
        if (listed != NULL)
            addresses[count++] = listed->shared->base.id;
    }
    cl_int status = count == 0 ? CL_SUCCESS
                               : opencl.clSetKernelExecInfo(to, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                                            count * sizeof *addresses, addresses);
    free(addresses);
    return status;
}

void reachable_renew_kernel(lua_State *L, kernel *self, cl_uint offset, int notes) {
    char name[LONGEST_NAME + 1] = "";
    CL_CHECK(L, clGetKernelInfo, self->base.id, CL_KERNEL_FUNCTION_NAME, LONGEST_NAME, name, NULL);
    cl_kernel fresh = CL_CREATE(L, clCreateKernel, self->base.parent->id, name);
    cl_int status = copy_indirect_arrays(L, fresh, self, notes);
    for (cl_uint i = 0; i < self->parameter_count && status == CL_SUCCESS; i++)
        status = i == offset ? CL_SUCCESS : copy_argument(fresh, i, &self->parameters[i]);
    opencl.clReleaseKernel(status == CL_SUCCESS ? self->base.id : fresh);
    check_status(L, "clSetKernelArg", status);
    self->base.id = fresh;
    self->parameters[offset].is_set = self->parameters[offset].is_stuck = false;
}

/* setIndirectArrays(kernel, arrays) */
static int core_set_indirect_arrays(lua_State *L) {
    enum { KERNEL = 1, ARRAYS, ADDRESSES, NOTES };
    lua_settop(L, ARRAYS);
    cl_uint count;
    void **addresses = push_id_list(L, ARRAYS, &count);
    kernel *self = check_kernel(L, KERNEL);
    for (cl_uint i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, ARRAYS, (lua_Integer)i + 1);
        addresses[i] = check_shared_array(L, -1, self->context)->shared->base.id;
    }
    /* The notes grow first, so that nothing can fail once the driver has the new list. */
    lua_getiuservalue(L, KERNEL, NOTES_SLOT);
    for (cl_uint i = self->indirect_count; i < count; i++) {
        lua_pushboolean(L, false);
        lua_rawseti(L, NOTES, place_of_indirect(self, i));
    }
    if (count > 0 || self->indirect_count > 0)
        CL_CHECK(L, clSetKernelExecInfo, self->base.id, CL_KERNEL_EXEC_INFO_SVM_PTRS, count * sizeof(void *),
                 count > 0 ? addresses : NULL);
    for (cl_uint i = 0; i < count || i < self->indirect_count; i++) {
        lua_rawgeti(L, ARRAYS, (lua_Integer)i + 1);
        lua_rawseti(L, NOTES, place_of_indirect(self, i));
    }
    self->indirect_count = count;
    self->may_reach_shared = true;
    return 0;
}

void open_reachable(lua_State *L) {
    lua_pushcfunction(L, core_set_indirect_arrays);
    lua_setfield(L, -2, "setIndirectArrays");
}
