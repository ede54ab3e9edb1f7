/* A job for a child process, and what became of it.
 *
 * The job runs in a worker, which is a fork of this process or a new program. The worker and all its
 * descendants are ended when the worker stalls or this process dies. */
#ifndef CLINFO_OS_JOB_H
#define CLINFO_OS_JOB_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A worker that computes without any progress is given this many times its timeout, in processor time. */
#define OS_BUSY_FACTOR 10

/* Carries a request out in the worker. Returns the text to send back, or NULL. */
typedef struct os_interpreter {
    const char *(*run)(void *context, const char *request, size_t request_size, size_t *size);
    void *context;
} os_interpreter;

typedef struct os_job {
    const char *request; /* all that the worker is told */
    size_t request_size;

    /* A program that calls os_serve_parent, its arguments and NULL. Without one, the worker is forked and
     * uses `interpreter`; Windows needs one. */
    char *const *launcher;
    os_interpreter interpreter;

    double timeout;          /* the seconds for which the worker may sleep between two os_job_progress */
    const char *folder;      /* to remove afterwards, or NULL */
    bool is_quiet;           /* discard standard error */
    bool runs_exit_handlers; /* those that the job registered; never the host's */
} os_job;

typedef enum { OS_NO_STALL, OS_SLEPT, OS_SPUN } os_stall;

typedef struct os_outcome {
    bool has_begun; /* false if the launcher never took the job up */
    bool is_done;
    os_stall stall;    /* why the worker was ended, if it was */
    int crash;         /* the signal or exception that ended it otherwise; 0 for a call of exit */
    int error;         /* errno, if the worker could not be started */
    char printed[160]; /* the start of its standard output */
    char step[256];    /* the last one given to os_job_step */
} os_outcome;

/* Any thread of a job may call these; outside a job they do nothing. */
void os_job_progress(void);         /* starts the timeout anew */
void os_job_step(const char *step); /* notes what the job is about to do */

/* The rest is for csrc/os/ alone. */

/* Memory that the worker shares with those who watch it. It starts as zeros. */
typedef struct os_job_state {
    atomic_ulong progress;
    atomic_bool is_sending;
    os_outcome outcome;
    intptr_t channel; /* the worker's descriptor or handle for its result */
    bool runs_exit_handlers;
    size_t request_size;
    char request[];
} os_job_state;

size_t os_job_state_size(const os_job *job);
void os_job_publish(const os_job *job, os_job_state *shared);
const char *os_job_run(os_job_state *shared, os_interpreter interpreter, size_t *size);
void os_job_keep_printed(os_outcome *outcome, const char *text, size_t size);

#endif
