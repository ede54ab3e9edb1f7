/* A job for a child process, and what became of it.
 *
 * The job runs in a worker, under a supervisor that is this process's child. The supervisor ends the worker
 * and all its descendants when the worker stalls or this process dies, and it learns how the worker ended
 * whatever the host does about SIGCHLD. */
#ifndef CLINFO_OS_JOB_H
#define CLINFO_OS_JOB_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* A worker that computes without any progress is given this many times its timeout, in processor time. */
#define OS_BUSY_FACTOR 10

typedef struct os_job {
    /* All that the worker is told, as text, so that a system without fork can pass it to a new process. */
    const char *request;
    size_t request_size;

    /* Carries the request out in the worker. Returns the text to send back, or NULL. */
    const char *(*interpret)(const struct os_job *job, size_t *size);
    void *interpreter;

    double timeout;          /* the seconds for which the worker may sleep between two os_job_progress */
    const char *folder;      /* to remove afterwards, or NULL */
    bool is_quiet;           /* discard standard error */
    bool runs_exit_handlers; /* those that the job registered; never the host's */
} os_job;

typedef enum { OS_NO_STALL, OS_SLEPT, OS_SPUN } os_stall;

typedef struct os_outcome {
    bool is_done;
    os_stall stall;    /* why the supervisor ended the worker, if it did */
    int signal;        /* what ended it otherwise; 0 for a call of exit */
    int error;         /* errno, if the worker could not be started */
    char printed[160]; /* the start of its standard output */
    char step[256];    /* the last one given to os_job_step */
} os_outcome;

/* Memory that the host, the supervisor and the worker all see. */
typedef struct os_job_state {
    atomic_ulong progress;
    atomic_bool is_sending;
    os_outcome outcome;
} os_job_state;

#endif
