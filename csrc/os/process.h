/* The process's surroundings: its clock, its terminal and its environment. */
#ifndef CLINFO_OS_PROCESS_H
#define CLINFO_OS_PROCESS_H

#include <stdbool.h>
#include <stdio.h>

/* Seconds on a clock that never goes back. */
double os_clock(void);
void os_sleep(double seconds);
bool os_is_terminal(FILE *file);

/* Sets a variable of the environment, or unsets it for NULL. */
void os_set_variable(const char *name, const char *value);

/* The environment's NAME=VALUE at that place, or NULL just past the last. */
const char *os_variable_at(size_t place);

#endif
