/* Starting a job in a new process, watching it, and collecting its result. The host does the watching while
 * it reads; should it die, Windows ends the worker's group. */
#include "os/child.h"

#include <errno.h>
#include <stdlib.h>

#include "os/stall.h"
#include "os/windows/spawn.h"

/* A result of this size is sent without waiting for the host. */
#define CHANNEL_SIZE (1 << 20)

struct os_child {
    os_spawned worker;
    HANDLE channel, output; /* the reading ends */
    os_job_state *shared;
    os_silence silence;
    double timeout;
    char folder[OS_PATH_SIZE];
};

/* What the host holds only until the worker has it. */
typedef struct handover {
    HANDLE mapping, channel, input;
    HANDLE streams[OS_STREAMS];
} handover;

static bool prepare(os_child *child, const os_job *job, handover *ends) {
    ends->mapping = CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0,
                                       (DWORD)os_job_state_size(job), NULL);
    child->shared = ends->mapping != NULL ? MapViewOfFile(ends->mapping, FILE_MAP_WRITE, 0, 0, 0) : NULL;
    if (child->shared == NULL || !CreatePipe(&child->channel, &ends->channel, NULL, CHANNEL_SIZE) ||
        !CreatePipe(&ends->streams[0], &ends->input, NULL, 0) ||
        !CreatePipe(&child->output, &ends->streams[1], NULL, CHANNEL_SIZE))
        return os_fail();
    ends->streams[2] =
        job->is_quiet ? CreateFileW(L"NUL", GENERIC_WRITE, FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL)
                      : GetStdHandle(STD_ERROR_HANDLE);
    os_job_publish(job, child->shared);
    return true;
}

static HANDLE give(HANDLE handle, HANDLE process) {
    HANDLE copy;
    return DuplicateHandle(GetCurrentProcess(), handle, process, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS)
               ? copy
               : NULL;
}

/* The worker reads the shared memory's handle from its standard input. If that fails, the job never begins.
 */
static void hand_over(os_child *child, const handover *ends) {
    child->shared->channel = (intptr_t)give(ends->channel, child->worker.process);
    HANDLE mapping = give(ends->mapping, child->worker.process);
    os_write_all(ends->input, &mapping, sizeof mapping);
}

static void release(os_child *child) {
    os_close(child->worker.process);
    os_close(child->worker.group);
    os_close(child->channel);
    os_close(child->output);
    if (child->shared != NULL)
        UnmapViewOfFile(child->shared);
    free(child);
}

os_child *os_child_start(const os_job *job) {
    os_child *child = job->launcher != NULL ? calloc(1, sizeof *child) : NULL;
    if (child == NULL) {
        errno = job->launcher != NULL ? ENOMEM : ENOSYS;
        return NULL;
    }
    handover ends = {0};
    bool is_started =
        prepare(child, job, &ends) && os_spawn(&child->worker, job->launcher, ends.streams, true);
    if (is_started)
        hand_over(child, &ends);
    HANDLE given[] = {ends.mapping,    ends.channel,    ends.input,
                      ends.streams[0], ends.streams[1], job->is_quiet ? ends.streams[2] : NULL};
    for (size_t i = 0; i < sizeof given / sizeof *given; i++)
        os_close(given[i]);
    if (!is_started) {
        release(child);
        return NULL;
    }
    child->silence = os_begin_silence(child->shared);
    child->timeout = job->timeout;
    snprintf(child->folder, sizeof child->folder, "%s", job->folder != NULL ? job->folder : "");
    return child;
}

static DWORD read_what_waits(HANDLE pipe, char *buffer, size_t size) {
    DWORD waiting = 0, length = 0;
    if (PeekNamedPipe(pipe, NULL, 0, NULL, &waiting, NULL) && waiting > 0)
        ReadFile(pipe, buffer, (DWORD)min(waiting, size), &length, NULL);
    return length;
}

static bool has_ended(const os_child *child, DWORD milliseconds) {
    return WaitForSingleObject(child->worker.process, milliseconds) != WAIT_TIMEOUT;
}

long os_child_read(os_child *child, char *buffer, size_t size) {
    os_outcome *outcome = &child->shared->outcome;
    bool was_over = has_ended(child, 0);
    DWORD printed = read_what_waits(child->output, buffer, size);
    os_job_keep_printed(outcome, buffer, printed);
    DWORD length = read_what_waits(child->channel, buffer, size);
    if (length > 0 || was_over)
        return (long)length;
    if (!has_ended(child, printed > 0 ? 0 : OS_WATCH_MILLISECONDS) && !os_has_progressed(&child->silence))
        outcome->stall = os_look_at_worker(&child->silence, (intptr_t)child->worker.group, child->timeout);
    return outcome->stall != OS_NO_STALL ? 0 : -1;
}

/* A process that crashes ends with the exception's code, whose top bits are 8, C or E. */
static bool is_crash(DWORD status) {
    return status >> 28 == 0x8 || status >> 28 == 0xC || status >> 28 == 0xE;
}

os_outcome os_child_end(os_child *child) {
    DWORD status = EXIT_FAILURE;
    if (has_ended(child, 0))
        GetExitCodeProcess(child->worker.process, &status);
    TerminateJobObject(child->worker.group, EXIT_FAILURE);
    has_ended(child, (DWORD)(OS_DYING_SECONDS * 1e3));
    os_outcome outcome = child->shared->outcome;
    outcome.is_done = outcome.is_done && status == EXIT_SUCCESS;
    outcome.crash = is_crash(status) ? (int)status : 0;
    if (child->folder[0] != '\0')
        os_remove_folder(child->folder);
    release(child);
    return outcome;
}

const char *os_crash_name(int crash) {
    switch ((DWORD)crash) {
    case STATUS_ACCESS_VIOLATION:
        return "Access violation";
    case STATUS_STACK_OVERFLOW:
        return "Stack overflow";
    case STATUS_ILLEGAL_INSTRUCTION:
        return "Illegal instruction";
    case STATUS_INTEGER_DIVIDE_BY_ZERO:
        return "Division by zero";
    case STATUS_STACK_BUFFER_OVERRUN: /* also how abort() ends */
        return "Aborted";
    default:
        return "Unhandled exception";
    }
}
