/* Shared virtual memory: the allocation under a shared array. */
#include "compute/shared.h"

#include <stdlib.h>

#include "compute/wait.h"

/* A command that may not be over. A transfer can be another context's. */
typedef struct use {
    struct use *next;
    cl_event id;
    context *context; /* held */
} use;

static void forget_oldest_use(shared_memory *self, cl_int outcome) {
    use *oldest = self->oldest_use;
    self->oldest_use = oldest->next;
    if (outcome < CL_COMPLETE)
        self->failure = outcome;
    opencl.clReleaseEvent(oldest->id);
    handle_drop(&oldest->context->base);
    free(oldest);
}

static void wait_for_uses(lua_State *L, shared_memory *self) {
    while (self->oldest_use != NULL)
        forget_oldest_use(self,
                          wait_for_outcome(L, &self->oldest_use->context->flight, self->oldest_use->id));
}

/* Allocates beforehand, since nothing may fail once the driver has the command. */
static void prepare_use(lua_State *L, shared_memory *self) {
    cl_int status;
    while (self->oldest_use != NULL && event_status(self->oldest_use->id, &status) == CL_SUCCESS &&
           status <= CL_COMPLETE)
        forget_oldest_use(self, status);
    if (self->spare_use == NULL)
        self->spare_use = malloc(sizeof(use));
    if (self->spare_use == NULL)
        fail(L, "not enough memory");
}

void shared_note_use(shared_memory *self, const command *user) {
    use *noted = self->spare_use; /* none if the command has this memory twice */
    if (noted == NULL || opencl.clRetainEvent(user->id) != CL_SUCCESS)
        return;
    self->spare_use = NULL;
    *noted = (use){.id = user->id, .context = user->context};
    handle_hold(&user->context->base);
    *(self->oldest_use == NULL ? &self->oldest_use : &self->newest_use->next) = noted;
    self->newest_use = noted;
}

static void forget_handover(shared_memory *self) {
    if (self->handover != NULL)
        opencl.clReleaseEvent(self->handover);
    self->handover = NULL;
}

/* Starts to move coarse-grained memory to the other side. */
static cl_int hand_over(shared_memory *self) {
    cl_command_queue mapper = self->mapper->base.id;
    cl_event id;
    cl_int status = self->is_mapped ? opencl.clEnqueueSVMUnmap(mapper, self->base.id, 0, NULL, &id)
                                    : opencl.clEnqueueSVMMap(mapper, CL_FALSE, CL_MAP_READ | CL_MAP_WRITE,
                                                             self->base.id, self->base.bytes, 0, NULL, &id);
    if (status != CL_SUCCESS)
        return status;
    forget_handover(self);
    self->handover = id;
    self->is_mapped = !self->is_mapped;
    lane_hold(&self->mapper->lane, id);
    lane_flush(&self->mapper->lane);
    return CL_SUCCESS;
}

static void wait_for_handover(lua_State *L, shared_memory *self) {
    cl_int outcome = wait_for_outcome(L, self->mapper->lane.flight, self->handover);
    const char *call = self->is_mapped ? "clEnqueueSVMMap" : "clEnqueueSVMUnmap";
    forget_handover(self);
    if (outcome != CL_COMPLETE)
        self->is_mapped = !self->is_mapped;
    check_status(L, call, outcome);
}

void shared_reach(lua_State *L, shared_memory *self) {
    wait_for_uses(L, self);
    cl_int failure = self->failure;
    self->failure = CL_SUCCESS;
    if (failure != CL_SUCCESS)
        fail_with_outcome(L, "a command that used this shared array has failed, so its results are missing",
                          failure);
    if (!self->is_mapped)
        check_status(L, "clEnqueueSVMMap", hand_over(self));
    if (self->handover != NULL)
        wait_for_handover(L, self);
}

void shared_lend_to_transfer(lua_State *L, shared_memory *self) {
    if (!self->is_mapped || self->handover != NULL)
        shared_reach(L, self);
    prepare_use(L, self);
}

/* In an out-of-order queue a barrier would hold up unrelated commands, and on PoCL undo the script's own. */
static bool takes_barrier(const queue *self) {
    cl_command_queue_properties modes = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    opencl.clGetCommandQueueInfo(self->base.id, CL_QUEUE_PROPERTIES, sizeof modes, &modes, NULL);
    return !self->cannot_defer && !(modes & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

/* Holds the queue back until the unmap is over, so that the script need not wait for it. */
static void follow_handover(lua_State *L, const shared_memory *self, queue *follower) {
    cl_event barrier;
    CL_CHECK(L, clEnqueueBarrierWithWaitList, follower->base.id, 1, &self->handover, &barrier);
    lane_hold(&follower->lane, barrier);
    opencl.clReleaseEvent(barrier);
}

void shared_lend_to_device(lua_State *L, shared_memory *self, command *user) {
    if (self->is_mapped && !self->is_fine_grained) {
        wait_for_uses(L, self);
        check_status(L, "clEnqueueSVMUnmap", hand_over(self));
    }
    if (self->handover != NULL && (event_has_ended(self->handover) || !takes_barrier(user->queue)))
        wait_for_handover(L, self);
    if (self->handover != NULL)
        follow_handover(L, self, user->queue);
    prepare_use(L, self);
    user->needs_id = true;
}

/* It finishes every queue, since a kernel may have come to this memory through a pointer in other memory. */
static void shared_destroy(handle *base) {
    shared_memory *self = (shared_memory *)base;
    if (self->is_mapped && !self->is_fine_grained)
        hand_over(self);
    finish_queues(self->mapper->lane.flight);
    forget_handover(self);
    while (self->oldest_use != NULL)
        forget_oldest_use(self, CL_COMPLETE);
    free(self->spare_use);
    opencl.clSVMFree(base->parent->id, base->id);
    handle_drop(&self->mapper->base);
}

const handle_type shared_type = {.name = "sharedMemory",
                                 .size = sizeof(shared_memory),
                                 .linger = linger_while_blocked,
                                 .destroy = shared_destroy};

void shared_allocate(lua_State *L, shared_memory *self, queue *mapper, size_t bytes, bool is_fine_grained) {
    context *owner = context_of(&mapper->base);
    cl_svm_mem_flags flags = CL_MEM_READ_WRITE | (is_fine_grained ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0);
    free_waste(&owner->flight);
    void *address = CL_FUNCTION(L, clSVMAlloc)(owner->base.id, flags, bytes, 0);
    if (address == NULL) /* the call gives no code */
        fail_call(L, "clSVMAlloc", CL_MEM_OBJECT_ALLOCATION_FAILURE);
    self->is_fine_grained = self->is_mapped = is_fine_grained;
    self->mapper = mapper;
    handle_hold(&mapper->base);
    handle_open(&self->base, address, &owner->base, bytes);
}

void open_shared(lua_State *L) {
    handle_register(L, &shared_type, NULL, NULL);
}
