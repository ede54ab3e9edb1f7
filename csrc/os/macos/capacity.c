/* The cores and the memory that the host has for this process, as macOS tells them. */
#define _DARWIN_C_SOURCE
#include "os/capacity.h"

#include <mach/mach.h>
#include <sys/sysctl.h>

static bool read_count(const char *name, int *count) {
    size_t size = sizeof *count;
    return sysctlbyname(name, count, &size, NULL, 0) == 0 && *count > 0;
}

/* A process cannot be tied to some cores there, and all of a machine's cores have as many threads. */
bool os_count_cores(const char *root, os_cores *cores) {
    (void)root;
    *cores = (os_cores){0};
    return read_count("hw.logicalcpu", &cores->threads) && read_count("hw.physicalcpu", &cores->usable);
}

/* Cached files make way, so they count as free. Pages that were read ahead are among both kinds. */
bool os_free_memory(const char *root, long long *bytes) {
    (void)root;
    vm_statistics64_data_t pages;
    mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
    mach_port_t host = mach_host_self();
    kern_return_t status = host_statistics64(host, HOST_VM_INFO64, (host_info64_t)&pages, &count);
    mach_port_deallocate(mach_task_self(), host);
    if (status != KERN_SUCCESS)
        return false;
    long long available = (long long)pages.free_count - pages.speculative_count + pages.external_page_count;
    *bytes = (available + pages.purgeable_count) * (long long)vm_kernel_page_size;
    return true;
}
