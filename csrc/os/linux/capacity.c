/* The cores and the memory that the host has for this process, as Linux tells them. */
#define _GNU_SOURCE
#include "os/capacity.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"

#define MOST_THREADS 8192

static FILE *open_in(const char *folder, const char *name) {
    char path[OS_PATH_SIZE];
    int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    return length < (int)sizeof path ? fopen(path, "r") : NULL;
}

/* The rest of the first line that starts with `key`, without its line end. */
static bool read_line(const char *folder, const char *name, const char *key, char text[OS_PATH_SIZE]) {
    FILE *file = open_in(folder, name);
    if (file == NULL)
        return false;
    char line[OS_PATH_SIZE];
    bool found = false;
    while (!found && fgets(line, sizeof line, file) != NULL)
        found = strncmp(line, key, strlen(key)) == 0;
    fclose(file);
    if (found) {
        line[strcspn(line, "\n")] = '\0';
        snprintf(text, OS_PATH_SIZE, "%s", line + strlen(key));
    }
    return found;
}

/* The number after `key`; -1 if there is none, as in a limit of "max". */
static long long read_number(const char *folder, const char *name, const char *key) {
    char text[OS_PATH_SIZE], *end = text;
    long long number = read_line(folder, name, key, text) ? strtoll(text, &end, 10) : -1;
    return end != text ? number : -1;
}

/* Reads a list of CPUs such as "0-3,8" into `listed`, and returns how many it has. */
static int read_cpus(const char *folder, const char *name, const char *key, bool listed[MOST_THREADS]) {
    char text[OS_PATH_SIZE];
    int count = 0;
    memset(listed, 0, MOST_THREADS * sizeof *listed);
    if (!read_line(folder, name, key, text))
        return 0;
    for (char *next = text, *end = NULL;; next = end + 1) {
        long first = strtol(next, &end, 10);
        if (end == next || first < 0)
            return count;
        long last = *end == '-' ? strtol(end + 1, &end, 10) : first;
        for (long cpu = first; cpu <= last && cpu < MOST_THREADS; cpu++, count++)
            listed[cpu] = true;
        if (*end != ',')
            return count;
    }
}

bool os_count_cores(const char *root, os_cores *cores) {
    bool online[MOST_THREADS], uncounted[MOST_THREADS], siblings[MOST_THREADS];
    *cores = (os_cores){.threads = read_cpus(root, "sys/devices/system/cpu/online", "", online)};
    read_cpus(root, "proc/self/status", "Cpus_allowed_list:", uncounted);
    for (int cpu = 0; cpu < MOST_THREADS; cpu++) {
        if (!online[cpu] || !uncounted[cpu])
            continue;
        char name[96];
        snprintf(name, sizeof name, "sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu);
        int threads = read_cpus(root, name, "", siblings);
        if (threads == 0)
            return false;
        cores->usable++;
        cores->unshared += threads == 1;
        for (int other = cpu; other < MOST_THREADS; other++)
            uncounted[other] = uncounted[other] && !siblings[other];
    }
    if (cores->unshared == cores->usable)
        cores->unshared = 0;
    return cores->usable > 0;
}

/* The names in one version of control groups; see cgroups(7). */
typedef struct hierarchy {
    const char *controller; /* in /proc/self/cgroup */
    const char *mount, *limit, *usage, *active_cache, *inactive_cache;
} hierarchy;

static const hierarchy hierarchies[] = {
    {"::", "/sys/fs/cgroup", "memory.max", "memory.current", "active_file ", "inactive_file "},
    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
     "total_active_file ", "total_inactive_file "},
};

static bool find_group(const char *root, const hierarchy *names, char folder[OS_PATH_SIZE]) {
    FILE *file = open_in(root, "proc/self/cgroup");
    if (file == NULL)
        return false;
    char line[OS_PATH_SIZE];
    const char *group = NULL;
    while (group == NULL && fgets(line, sizeof line, file) != NULL) {
        line[strcspn(line, "\n")] = '\0';
        const char *controller = line + strspn(line, "0123456789");
        if (strncmp(controller, names->controller, strlen(names->controller)) == 0)
            group = controller + strlen(names->controller);
    }
    fclose(file);
    return group != NULL &&
           snprintf(folder, OS_PATH_SIZE, "%s%s%s", root, names->mount, group) < OS_PATH_SIZE;
}

static long long at_least_zero(long long number) {
    return number > 0 ? number : 0;
}

/* What a group may still take, or -1 if it has no limit. Cached files make way, so they count as free. */
static long long room_in(const char *folder, const hierarchy *names) {
    long long limit = read_number(folder, names->limit, "");
    if (limit < 0)
        return -1;
    long long used = at_least_zero(read_number(folder, names->usage, ""));
    used = at_least_zero(used - at_least_zero(read_number(folder, "memory.stat", names->active_cache)));
    used = at_least_zero(used - at_least_zero(read_number(folder, "memory.stat", names->inactive_cache)));
    return at_least_zero(limit - used);
}

/* Each group up to the mount may have a limit. A container's own group is often mounted as the top one. */
static void apply_limits(const char *root, const hierarchy *names, long long *bytes) {
    char folder[OS_PATH_SIZE];
    if (!find_group(root, names, folder))
        return;
    char *below_mount = folder + strlen(root) + strlen(names->mount);
    for (char *slash = strchr(folder, '\0'); slash != NULL; slash = strrchr(below_mount, '/')) {
        *slash = '\0';
        long long room = room_in(folder, names);
        if (room >= 0 && room < *bytes)
            *bytes = room;
    }
}

bool os_free_memory(const char *root, long long *bytes) {
    long long kibibytes = read_number(root, "proc/meminfo", "MemAvailable:");
    if (kibibytes < 0)
        return false;
    *bytes = kibibytes * 1024;
    for (size_t i = 0; i < sizeof hierarchies / sizeof *hierarchies; i++)
        apply_limits(root, &hierarchies[i], bytes);
    return true;
}
