/* Draining the drivers before the process ends. */
#include "base/exit.h"

#include <stdatomic.h>

#include "os/process.h"
#include "os/thread.h"

static exit_watch *watches;
static _Thread_local bool thread_is_watched;
static int (*_Atomic clear_cache)(void);

void library_cache_clear(void) {
    int (*clear)(void) = clear_cache;
    if (clear != NULL && !loader_forked)
        clear();
}

static void close_cache(void) {
    library_cache_clear();
    clear_cache = NULL;
}

void library_cache_watch(int (*clear)(void)) {
    if (atomic_exchange(&clear_cache, clear) == NULL)
        os_at_exit(close_cache);
}

static void drain_process(void) {
    if (loader_forked)
        return;
    os_lock();
    for (exit_watch *watch = watches; watch != NULL; watch = watch->next)
        if (watch->user_event != NULL)
            opencl.clSetUserEventStatus(watch->user_event, CL_COMPLETE);
    for (exit_watch *watch = watches; watch != NULL; watch = watch->next)
        if (watch->queue != NULL)
            watch->finish(watch->queue);
    os_unlock();
}

/* Takes one queue that this thread made, retained. Gives none while a user event could hold it up. */
static bool take_own_queue(exit_watch *taken) {
    exit_watch *own = NULL;
    bool has_user_event = false;
    os_lock();
    for (exit_watch *watch = watches; watch != NULL; watch = watch->next) {
        if (watch->user_event != NULL)
            has_user_event = true;
        else if (watch->thread == &thread_is_watched)
            own = watch;
    }
    bool found = own != NULL && !has_user_event && opencl.clRetainCommandQueue(own->queue) == CL_SUCCESS;
    if (found) {
        own->thread = NULL;
        *taken = *own;
    }
    os_unlock();
    return found;
}

/* An atexit handler alone comes too late: a driver's compiler registers its own while a kernel is in flight,
 * and those run first. A thread other than the main one may be ending while the process goes on, so it
 * finishes only the queues that it made. */
static void drain_thread(void *unused) {
    (void)unused;
    if (os_is_main_thread()) {
        drain_process();
        close_cache();
        return;
    }
    for (exit_watch taken; !loader_forked && take_own_queue(&taken);) {
        taken.finish(taken.queue);
        opencl.clReleaseCommandQueue(taken.queue);
    }
}

void exit_watch_add(exit_watch *watch) {
    static bool process_is_watched;
    if (!thread_is_watched)
        os_at_thread_end(drain_thread);
    thread_is_watched = true;
    os_lock();
    if (!process_is_watched)
        process_is_watched = os_at_exit(drain_process);
    watch->thread = &thread_is_watched;
    watch->link = &watches;
    watch->next = watches;
    if (watches != NULL)
        watches->link = &watch->next;
    watches = watch;
    os_unlock();
}

void exit_watch_remove(exit_watch *watch) {
    os_lock();
    *watch->link = watch->next;
    if (watch->next != NULL)
        watch->next->link = watch->link;
    os_unlock();
}
