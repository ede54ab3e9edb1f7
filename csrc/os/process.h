/* The process's surroundings: its clock, its streams, its environment and its end. */
#ifndef CLINFO_OS_PROCESS_H
#define CLINFO_OS_PROCESS_H

#include <stdbool.h>
#include <stdio.h>

#include "os/texts.h"

/* "linux", "macos" or "windows". Any other Unix counts as Linux. */
extern const char os_name[];

/* Seconds on a clock that never goes back. */
double os_clock(void);
void os_sleep(double seconds);

bool os_is_terminal(FILE *file);

/* Writes and flushes. A terminal shows the text, colours included; anything else gets exactly these bytes. */
bool os_write_text(FILE *file, const char *text, size_t size);

/* Has a stream that is no terminal give its bytes as they are. */
void os_use_binary_mode(FILE *file);

/* Sets a variable of the environment, or unsets it for NULL. */
void os_set_variable(const char *name, const char *value);

/* The next four return false if there is nothing to tell. */
bool os_get_variable(const char *name, os_texts *value);

/* The environment, as NAME=VALUE. */
bool os_list_variables(os_texts *settings);

/* The words of the command line, where those that main() got may have lost letters. */
bool os_list_arguments(os_texts *words);

/* The file of this process's program, where a child cannot be forked. */
bool os_program_path(os_texts *path);

/* The UTF-8 of a text that came through the C library, which on Windows uses an older code page. */
void os_from_code_page(const char *text, os_texts *converted);

/* As atexit, and early enough that the process's other threads still run. */
bool os_at_exit(void (*callback)(void));

#endif
