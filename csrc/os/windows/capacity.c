/* The cores and the memory that the host has for this process, as Windows tells them. */
#include "os/capacity.h"

#include <stdlib.h>

#include "os/windows/api.h"

typedef SYSTEM_LOGICAL_PROCESSOR_INFORMATION_EX core_record;

/* The mask describes a single group of 64 processors. On a machine with more, all count as usable. */
static KAFFINITY allowed_processors(void) {
    DWORD_PTR allowed, all;
    bool is_known =
        GetActiveProcessorGroupCount() == 1 && GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return is_known ? allowed : ~(KAFFINITY)0;
}

bool os_count_cores(const char *root, os_cores *cores) {
    (void)root;
    DWORD size = 0;
    GetLogicalProcessorInformationEx(RelationProcessorCore, NULL, &size);
    char *records = size > 0 ? malloc(size) : NULL;
    if (records == NULL ||
        !GetLogicalProcessorInformationEx(RelationProcessorCore, (core_record *)records, &size))
        size = 0;
    *cores = (os_cores){0};
    KAFFINITY allowed = allowed_processors();
    for (DWORD place = 0; place < size; place += ((core_record *)(records + place))->Size) {
        KAFFINITY mask = ((core_record *)(records + place))->Processor.GroupMask[0].Mask;
        int threads = __builtin_popcountll(mask);
        cores->threads += threads;
        cores->usable += (mask & allowed) != 0;
        cores->unshared += (mask & allowed) != 0 && threads == 1;
    }
    free(records);
    if (cores->unshared == cores->usable)
        cores->unshared = 0;
    return cores->usable > 0;
}

/* Windows promises no memory that it has not got, so what may still be committed is a limit too. */
bool os_free_memory(const char *root, long long *bytes) {
    (void)root;
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    if (!GlobalMemoryStatusEx(&status))
        return false;
    *bytes = (long long)min(status.ullAvailPhys, status.ullAvailPageFile);
    return true;
}
