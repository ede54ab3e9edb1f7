/* What only a worker needs of the shared libraries. */
#ifndef CLINFO_OS_POSIX_LIBRARY_H
#define CLINFO_OS_POSIX_LIBRARY_H

/* Runs the destructors of the loaded drivers, which exit() would reach only after the host's own handlers. */
void os_run_driver_destructors(void);

#endif
