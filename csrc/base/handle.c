/* Ownership and release: one mechanism for every object that the core hands to Lua. */
#include "base/handle.h"

#include <stdlib.h>

static void link_into(handle **list, handle *self) {
    self->link = list;
    self->next = *list;
    if (*list != NULL)
        (*list)->link = &self->next;
    *list = self;
}

static void unlink_handle(handle *self) {
    if (self->link == NULL)
        return;
    *self->link = self->next;
    if (self->next != NULL)
        self->next->link = self->link;
    self->link = NULL;
}

static void free_if_unused(handle *self) {
    if (self->holds == 0 && !self->has_userdata && !self->type->is_embedded) {
        unlink_handle(self);
        free(self);
    }
}

handle *handle_allocate(module_state *state, const handle_type *type) {
    handle *self = calloc(1, type->size);
    if (self == NULL)
        return NULL;
    self->type = type;
    self->state = state;
    self->has_userdata = true;
    link_into(&state->retired, self);
    return self;
}

void handle_open(handle *self, void *id, handle *parent, size_t bytes) {
    self->id = id;
    self->parent = parent;
    self->bytes = bytes;
    self->state->bytes += bytes;
    self->is_open = true;
    handle_hold(self);
    if (parent != NULL)
        handle_hold(parent);
    unlink_handle(self);
    link_into(parent != NULL ? &parent->children : &self->state->roots, self);
}

static void release_all(handle **list) {
    while (*list != NULL)
        handle_release(*list); /* NOLINT(clang-analyzer-unix.Malloc): each one unlinks itself */
}

void handle_release(handle *self) {
    if (!self->is_open)
        return;
    self->is_open = false;
    unlink_handle(self);
    if (!self->type->is_embedded)
        link_into(&self->state->retired, self);
    if (self->type->close != NULL && handle_may_call_driver(self))
        self->type->close(self);
    release_all(&self->children);
    handle_drop(self);
}

void handle_drop(handle *self) {
    if (self->holds == 1 && self->type->linger != NULL && handle_may_call_driver(self) &&
        self->type->linger(self))
        return;
    if (--self->holds > 0)
        return;
    if (self->type->destroy != NULL && handle_may_call_driver(self))
        self->type->destroy(self);
    if (self->type->forget != NULL)
        self->type->forget(self);
    module_state *state = self->state;
    state->bytes -= self->bytes;
    if (state->settled_bytes > state->bytes)
        state->settled_bytes = state->bytes;
    handle *parent = self->parent;
    self->id = NULL;
    free_if_unused(self);
    if (parent != NULL)
        handle_drop(parent);
}

void handle_collect(handle *self) {
    handle_release(self);
    self->has_userdata = false;
    free_if_unused(self);
}

void handle_close_all(module_state *state) {
    release_all(&state->roots);
    for (handle *self = state->retired, *next; self != NULL; self = next) {
        next = self->next;
        free(self);
    }
    state->retired = NULL;
    state->is_closed = true;
}
