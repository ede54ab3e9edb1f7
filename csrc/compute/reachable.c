/* The shared arrays that a kernel can reach. */
#include "compute/reachable.h"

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
