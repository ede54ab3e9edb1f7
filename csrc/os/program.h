/* Turning this process into another program. */
#ifndef CLINFO_OS_PROGRAM_H
#define CLINFO_OS_PROGRAM_H

/* `words` are a program, which is looked for along PATH, its arguments, and NULL. `folder`, unless NULL, is
 * removed once the program has ended. Where a process cannot be replaced, it waits for the program and ends
 * with its status. Returns only on a failure, with the reason in words and in errno. */
const char *os_become_program(char *const words[], const char *folder);

#endif
