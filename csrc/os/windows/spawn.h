/* Starting a program that does not outlive this process. */
#ifndef CLINFO_OS_WINDOWS_SPAWN_H
#define CLINFO_OS_WINDOWS_SPAWN_H

#include "os/windows/api.h"

enum { OS_STREAMS = 3 };

typedef struct os_spawned {
    HANDLE process;
    HANDLE group; /* a job object: closing it ends all that are in it */
} os_spawned;

/* `words` are as for os_prepare_command. The program inherits no handle but copies of `streams`, its standard
 * input, output and error, of which any may be NULL. A worker takes its descendants along when it is ended,
 * and is deaf to Ctrl-C. */
bool os_spawn(os_spawned *spawned, char *const words[], const HANDLE streams[OS_STREAMS], bool is_worker);

#endif
