/* The work in flight in one context. */
#include "compute/flight.h"

/* A queue holds between once and twice this many unfinished commands before an enqueue waits. */
#define BACKLOG 2048

/* A driver keeps a released buffer until its commands are over. Past this much, a new one waits for them. */
#define MOST_DROPPED_BYTES ((size_t)256 << 20)

static cl_int CL_API_CALL mark_and_finish(cl_command_queue id) {
    cl_int status = opencl.clEnqueueMarkerWithWaitList(id, 0, NULL, NULL);
    return status == CL_SUCCESS ? opencl.clFinish(id) : status;
}

void lane_open(lane *self, flight *owner, cl_command_queue id) {
    self->flight = owner;
    self->next = owner->lanes;
    owner->lanes = self;
    self->watch.queue = id;
    self->watch.finish = owner->finish_skips_flushed ? mark_and_finish : opencl.clFinish;
    exit_watch_add(&self->watch);
}

void lane_close(lane *self) {
    lane **link = &self->flight->lanes;
    while (*link != self)
        link = &(*link)->next;
    *link = self->next;
    lane_finish(self);
    exit_watch_remove(&self->watch);
    if (self->checkpoint != NULL)
        opencl.clReleaseEvent(self->checkpoint);
    if (self->fence != NULL)
        opencl.clReleaseEvent(self->fence);
}

cl_int lane_flush(lane *self) {
    if (!is_blocked(self->flight))
        self->may_be_blocked = false;
    if (self->may_be_blocked && self->flight->flush_runs_commands)
        return CL_SUCCESS;
    return opencl.clFlush(self->watch.queue);
}

cl_int lane_finish(const lane *self) {
    return self->watch.finish(self->watch.queue);
}

cl_int lane_mark(const lane *self, cl_uint wait_count, const cl_event *wait_list, cl_event *id) {
    cl_command_queue queue = self->watch.queue;
    if (self->flight->has_1_2)
        return opencl.clEnqueueMarkerWithWaitList(queue, wait_count, wait_list, id);
    cl_int status = wait_count > 0 ? opencl.clEnqueueWaitForEvents(queue, wait_count, wait_list) : CL_SUCCESS;
    return status == CL_SUCCESS ? opencl.clEnqueueMarker(queue, id) : status;
}

void lane_limit_backlog(lane *self) {
    self->has_passed_fence = true;
    if (++self->backlog < BACKLOG || is_blocked(self->flight) || self->flight->is_shared)
        return;
    self->backlog = 0;
    cl_event older = self->checkpoint;
    if (lane_mark(self, 0, NULL, &self->checkpoint) != CL_SUCCESS)
        self->checkpoint = NULL;
    lane_flush(self);
    if (older != NULL) {
        opencl.clWaitForEvents(1, &older);
        opencl.clReleaseEvent(older);
    }
}

static bool is_idle(lane *self) {
    if (self->has_passed_fence) {
        cl_event fence;
        if (lane_mark(self, 0, NULL, &fence) != CL_SUCCESS)
            return false;
        if (self->fence != NULL)
            opencl.clReleaseEvent(self->fence);
        self->fence = fence;
        self->has_passed_fence = false;
        lane_flush(self);
    }
    return self->fence == NULL || event_has_ended(self->fence);
}

bool others_are_idle(const lane *self) {
    bool are_idle = true;
    if (is_blocked(self->flight) || self->flight->is_shared)
        return false;
    for (lane *each = self->flight->lanes; each != NULL; each = each->next)
        are_idle &= each == self || is_idle(each);
    return are_idle;
}

void lane_hold(lane *self, cl_event id) {
    hold_while_blocked(&self->flight->blockers, id, self->may_be_blocked ? BEHIND_BLOCKERS : BESIDE_BLOCKERS);
}

/* Nobody has kept the events of the commands before the first blocker, so a marker stands for them. */
static void hold_earlier_work(lane *self) {
    cl_event marker;
    if (lane_mark(self, 0, NULL, &marker) != CL_SUCCESS)
        return;
    self->may_be_blocked = false;
    if (lane_flush(self) == CL_SUCCESS)
        hold_while_blocked(&self->flight->blockers, marker, BEFORE_BLOCKERS);
    opencl.clReleaseEvent(marker);
}

void add_blocker(flight *self, unset_event *event) {
    event->is_blocker = true;
    if (++self->blockers.count > 1)
        return;
    for (lane *each = self->lanes; each != NULL; each = each->next)
        hold_earlier_work(each);
}

cl_int flush_queues(flight *self) {
    cl_int status = CL_SUCCESS;
    for (lane *each = self->lanes; each != NULL && status == CL_SUCCESS; each = each->next)
        status = lane_flush(each);
    return status;
}

void finish_queues(flight *self) {
    for (lane *each = self->lanes; each != NULL; each = each->next)
        lane_finish(each);
}

void end_transfer(transfer *self) {
    handle *host_memory = self->host_memory;
    self->host_memory = NULL;
    if (host_memory != NULL)
        handle_drop(host_memory);
}

static bool is_over(const transfer *self) {
    return self->host_memory == NULL || event_has_ended(self->event->id);
}

static void forget_oldest_transfer(flight *self) {
    transfer *oldest = self->oldest_transfer;
    self->oldest_transfer = oldest->next;
    end_transfer(oldest);
    handle_drop(oldest->event);
}

void begin_transfer(flight *owner, transfer *self, handle *event, handle *host_memory) {
    handle_hold(host_memory);
    handle_hold(event);
    *self = (transfer){.event = event, .host_memory = host_memory};
    while (owner->oldest_transfer != NULL && is_over(owner->oldest_transfer))
        forget_oldest_transfer(owner);
    *(owner->oldest_transfer == NULL ? &owner->oldest_transfer : &owner->newest_transfer->next) = self;
    owner->newest_transfer = self;
}

void end_finished_transfers(flight *self) {
    for (transfer *each = self->oldest_transfer; each != NULL; each = each->next)
        if (is_over(each))
            end_transfer(each);
    while (self->oldest_transfer != NULL && self->oldest_transfer->host_memory == NULL)
        forget_oldest_transfer(self);
}

bool linger_if_blocked(flight *self, handle *object) {
    if (!is_blocked(self))
        return false;
    object->next_lingering = self->lingering;
    self->lingering = object;
    return true;
}

void settle(flight *self) {
    if (is_blocked(self))
        return;
    finish_queues(self);
    self->dropped_bytes = 0;
    while (self->oldest_transfer != NULL)
        forget_oldest_transfer(self);
    while (self->lingering != NULL) {
        handle *waiting = self->lingering;
        self->lingering = waiting->next_lingering;
        handle_drop(waiting);
    }
}

void free_waste(flight *self) {
    bool has_waste = self->dropped_bytes > MOST_DROPPED_BYTES || self->lingering != NULL;
    if (has_waste && !self->is_shared)
        settle(self);
}
