/* What other threads and processes are doing, as /proc tells it. */
#define _GNU_SOURCE
#include "os/activity.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A driver starts a compiler, which starts a linker; nothing real comes near this. */
#define MOST_GENERATIONS 8

/* Reads the stat file of a process or a thread; see proc(5). One that has gone meanwhile gives zeros. */
static os_activity read_stat(const char *folder) {
    char path[128], line[1024] = "";
    snprintf(path, sizeof path, "%s/stat", folder);
    FILE *file = fopen(path, "r");
    if (file != NULL) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    const char *after_name = strrchr(line, ')');
    char state = '?';
    long long ticks[4] = {0};
    if (after_name != NULL)
        sscanf(after_name, ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld %lld %lld", &state,
               &ticks[0], &ticks[1], &ticks[2], &ticks[3]);
    double total = (double)(ticks[0] + ticks[1] + ticks[2] + ticks[3]);
    return (os_activity){state == 'R', total / (double)sysconf(_SC_CLK_TCK)};
}

static bool is_calling_thread(const char *id) {
    char own[64] = "";
    const char *slash = readlink("/proc/thread-self", own, sizeof own - 1) > 0 ? strrchr(own, '/') : NULL;
    return slash != NULL && strcmp(slash + 1, id) == 0;
}

static void add_process(os_activity *sum, int process, int generation);

static void add_children(os_activity *sum, const char *thread_folder, int generation) {
    char path[128];
    snprintf(path, sizeof path, "%s/children", thread_folder);
    FILE *children = generation <= MOST_GENERATIONS ? fopen(path, "r") : NULL;
    if (children == NULL)
        return;
    for (int process; fscanf(children, "%d", &process) == 1;)
        add_process(sum, process, generation);
    fclose(children);
}

static void add_process(os_activity *sum, int process, int generation) {
    char folder[64];
    snprintf(folder, sizeof folder, "/proc/%d", process);
    sum->processor_seconds += read_stat(folder).processor_seconds;
    snprintf(folder, sizeof folder, "/proc/%d/task", process);
    DIR *threads = opendir(folder);
    if (threads == NULL)
        return;
    for (struct dirent *entry; (entry = readdir(threads)) != NULL;) {
        if (entry->d_name[0] == '.')
            continue;
        snprintf(folder, sizeof folder, "/proc/%d/task/%.16s", process, entry->d_name);
        if (!sum->is_runnable && !is_calling_thread(entry->d_name))
            sum->is_runnable = read_stat(folder).is_runnable;
        add_children(sum, folder, generation + 1);
    }
    closedir(threads);
}

/* The caller's children are the worker, and those of its descendants that have lost their parent. */
os_activity os_worker_activity(intptr_t worker) {
    (void)worker;
    os_activity sum = {0};
    add_children(&sum, "/proc/thread-self", 1);
    return sum;
}

bool os_is_busy_elsewhere(void) {
    os_activity sum = {0};
    add_process(&sum, getpid(), 0);
    return sum.is_runnable;
}
