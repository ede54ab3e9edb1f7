/* Draining the drivers before the process ends, since they crash when their own exit handlers run under a
 * working kernel. */
#ifndef CLINFO_BASE_EXIT_H
#define CLINFO_BASE_EXIT_H

#include "base/dispatch.h"

/* Either a queue to finish or a user event to complete. */
typedef struct exit_watch {
    struct exit_watch *next, **link;
    cl_command_queue queue;
    cl_int(CL_API_CALL *finish)(cl_command_queue); /* waits for all of the queue's commands */
    cl_event user_event;
    const void *thread;
} exit_watch;

void exit_watch_add(exit_watch *watch);
void exit_watch_remove(exit_watch *watch);

/* CLBlast caches its programs, and so their contexts, until its own exit handler, by when a driver may have
 * torn itself down. Once watched, the cache is cleared before that; clearing does nothing afterwards. */
void library_cache_watch(int (*clear)(void));
void library_cache_clear(void);

#endif
