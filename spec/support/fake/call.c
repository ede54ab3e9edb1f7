/* What happens on entry to every call: the lock, the handle check, the log and the faults that were ordered.
 */
#define _GNU_SOURCE
#include "fake.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

struct fault {
    const struct record *record;
    const struct section *section;
    int32_t turns;
};

enum { MAX_FAULTS = 1024, HANG_SECONDS = 1000 };
static struct fault faults[MAX_FAULTS];
static size_t fault_count;
static FILE *call_log;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const char *current_call = "load";

/* The driver's lock orders all threads, which would hide their races in the module from ThreadSanitizer. */
#ifdef __SANITIZE_THREAD__
#define ANNOTATE(name)                                                                                       \
    void name(const char *file, int line);                                                                   \
    name(__FILE__, __LINE__)
#else
#define ANNOTATE(name)
#endif

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fprintf(stderr, "fake driver: %s: ", current_call);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    abort();
}

void *allocate(size_t size) {
    void *memory = calloc(1, size);
    if (!memory)
        die("no memory for %zu bytes", size);
    return memory;
}

static void collect_faults(const struct section *section) {
    for (const struct record *record = section->first; record < section->end; record = next_record(record)) {
        if (record->kind != RECORD_FAULT)
            continue;
        if (fault_count == MAX_FAULTS)
            die("too many faults");
        faults[fault_count++] = (struct fault){record, section, 0};
    }
}

void start_watching(void) {
    collect_faults(&driver);
    for (cl_platform_id platform = platforms; platform < platforms + platform_count; platform++) {
        collect_faults(&platform->section);
        for (size_t i = 0; i < platform->device_count; i++)
            collect_faults(&platform->devices[i].section);
    }
    const struct record *path = find_setting(&driver, "log");
    if (path && !(call_log = fopen(path->payload, "ae")))
        die("cannot write %s", path->payload);
}

static bool is_loaded(const char *library) {
    void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    return handle && dlclose(handle) == 0;
}

/* The payload is three strings: the action, its text, and the library without which nothing happens. */
static cl_int strike(const struct record *fault) {
    const char *action = fault->payload;
    const char *text = action + strlen(action) + 1;
    const char *beside = text + strlen(text) + 1;
    if (*beside && !is_loaded(beside))
        return CL_SUCCESS;
    if (strcmp(action, "crash") == 0) {
        (void)signal(SIGSEGV, SIG_DFL); /* LLVM and the sanitizers would each report it in their own way */
        (void)raise(SIGSEGV);
    } else if (strcmp(action, "abort") == 0) {
        abort();
    } else if (strcmp(action, "exit") == 0) {
        _Exit((int)strtol(text, NULL, 10));
    } else if (strcmp(action, "print") == 0) {
        (void)fputs(text, stdout);
    } else if (strcmp(action, "write") == 0) {
        (void)dprintf(STDOUT_FILENO, "%s", text);
    } else if (strcmp(action, "sleep") == 0) {
        (void)usleep((useconds_t)(strtod(text, NULL) * 1e6));
    } else if (strcmp(action, "compute") == 0) {
        clock_t end = clock() + (clock_t)(strtod(text, NULL) * CLOCKS_PER_SEC);
        while (clock() < end)
            continue;
    } else if (strcmp(action, "shell") == 0) {
        if (system(text) != 0)
            die("the shell command of a fault failed");
    } else if (strcmp(action, "hang") == 0 || (strcmp(action, "spawn") == 0 && fork() == 0)) {
        /* Not for ever, so that a spec that fails leaves nothing behind. */
        for (int second = 0; second < HANG_SECONDS; second++)
            (void)sleep(1);
        _Exit(EXIT_FAILURE);
    }
    return fault->error;
}

static bool is_within(const struct section *section, const struct section *outer) {
    while (section && section != outer)
        section = section->outer;
    return section != NULL;
}

static cl_int strike_faults(const struct section *section, cl_uint query) {
    cl_int error = CL_SUCCESS;
    for (struct fault *fault = faults; fault < faults + fault_count && !error; fault++) {
        const struct record *record = fault->record;
        bool matches = is_within(section, fault->section) && (!record->query || record->query == query) &&
                       (!record->name[0] || strcmp(record->name, current_call) == 0);
        if (matches && (!record->number || ++fault->turns == record->number))
            error = strike(record);
    }
    return error;
}

cl_int enter(const char *call, const void *handle, enum kind kind, cl_uint query) {
    ANNOTATE(AnnotateIgnoreSyncBegin);
    ANNOTATE(AnnotateIgnoreWritesBegin);
    pthread_mutex_lock(&lock);
    current_call = call;
    if (call_log) {
        (void)fprintf(call_log, "%s %u\n", call, query);
        (void)fflush(call_log);
    }
    if (kind != ANY)
        check_handle(handle, kind);
    const struct object *object = handle;
    return fault_count ? strike_faults(object ? object->section : &driver, query) : CL_SUCCESS;
}

void leave(const cl_int *fault) {
    (void)fault;
    pthread_mutex_unlock(&lock);
    ANNOTATE(AnnotateIgnoreWritesEnd);
    ANNOTATE(AnnotateIgnoreSyncEnd);
}

/* A real driver's dispatch table ends at its own version, and the loader jumps through it unchecked. */
void require_version(const void *handle, int version) {
    const struct object *object = handle;
    for (cl_platform_id platform = platforms; platform < platforms + platform_count; platform++)
        if (platform->version < version && is_within(object->section, &platform->section))
            die("this platform is older than OpenCL %d.%d", version / 10, version % 10);
}

void *finish_making(void *object, cl_int code, cl_int *error) {
    if (error)
        *error = code;
    return object;
}
