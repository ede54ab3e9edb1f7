/* The program and the single command line that Windows wants in place of a list of words. */
#ifndef CLINFO_OS_WINDOWS_COMMAND_H
#define CLINFO_OS_WINDOWS_COMMAND_H

#include "os/windows/api.h"

typedef struct os_command {
    wchar_t program[OS_PATH_SIZE];
    wchar_t line[OS_LONGEST_TEXT];
    size_t length;
} os_command;

/* `words` are a program, which is looked for along PATH, its arguments, and NULL. On a failure errno is
 * EINVAL only if an argument cannot be given to a batch file. */
bool os_prepare_command(os_command *command, char *const words[]);

#endif
