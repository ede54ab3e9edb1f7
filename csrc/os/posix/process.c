/* The process's surroundings: its clock, its streams, its environment and its end. */
#define _GNU_SOURCE
#include "os/process.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#include <libproc.h>

const char os_name[] = "macos";
/* A library has no `environ` of its own there. */
#define environ (*_NSGetEnviron())
#else
const char os_name[] = "linux";
extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */
#endif

double os_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void os_sleep(double seconds) {
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
    nanosleep(&span, NULL);
}

bool os_is_terminal(FILE *file) {
    return isatty(fileno(file)) == 1;
}

bool os_write_text(FILE *file, const char *text, size_t size) {
    return fwrite(text, 1, size, file) == size && fflush(file) == 0;
}

void os_use_binary_mode(FILE *file) {
    (void)file;
}

void os_set_variable(const char *name, const char *value) {
    if (value != NULL)
        setenv(name, value, 1);
    else
        unsetenv(name);
}

bool os_get_variable(const char *name, os_texts *value) {
    const char *text = getenv(name);
    if (text != NULL)
        os_add_text(value, text);
    return text != NULL;
}

bool os_list_variables(os_texts *settings) {
    for (char **setting = environ; setting != NULL && *setting != NULL; setting++)
        os_add_text(settings, *setting);
    return true;
}

bool os_list_arguments(os_texts *words) {
    (void)words;
    return false;
}

bool os_program_path(os_texts *path) {
#ifdef __APPLE__
    char text[PROC_PIDPATHINFO_MAXSIZE];
    if (proc_pidpath(getpid(), text, sizeof text) > 0)
        os_add_text(path, text);
#endif
    return path->size > 0;
}

void os_from_code_page(const char *text, os_texts *converted) {
    os_add_text(converted, text);
}

bool os_at_exit(void (*callback)(void)) {
    return atexit(callback) == 0;
}
