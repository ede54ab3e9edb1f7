/* The process's surroundings: its clock, its terminal and its environment. */
#define _GNU_SOURCE
#include "os/process.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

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

void os_set_variable(const char *name, const char *value) {
    if (value != NULL)
        setenv(name, value, 1);
    else
        unsetenv(name);
}

const char *os_variable_at(size_t place) {
    extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */
    return environ != NULL ? environ[place] : NULL;
}
