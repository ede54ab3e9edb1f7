/* The memory that a worker shares with those who watch it. */
#include "os/job.h"

#include <stdio.h>
#include <string.h>

/* Set only in a worker. */
static os_job_state *own_state;

size_t os_job_state_size(const os_job *job) {
    return sizeof(os_job_state) + job->request_size;
}

void os_job_publish(const os_job *job, os_job_state *shared) {
    shared->outcome.has_begun = job->launcher == NULL;
    shared->runs_exit_handlers = job->runs_exit_handlers;
    shared->request_size = job->request_size;
    memcpy(shared->request, job->request, job->request_size);
}

const char *os_job_run(os_job_state *shared, os_interpreter interpreter, size_t *size) {
    own_state = shared;
    shared->outcome.has_begun = true;
    os_job_progress();
    return interpreter.run(interpreter.context, shared->request, shared->request_size, size);
}

void os_job_progress(void) {
    if (own_state != NULL)
        atomic_fetch_add_explicit(&own_state->progress, 1, memory_order_relaxed);
}

void os_job_step(const char *step) {
    if (own_state != NULL)
        snprintf(own_state->outcome.step, sizeof own_state->outcome.step, "%s", step);
}

void os_job_keep_printed(os_outcome *outcome, const char *text, size_t size) {
    size_t kept = strlen(outcome->printed);
    snprintf(outcome->printed + kept, sizeof outcome->printed - kept, "%.*s", (int)size, text);
}
