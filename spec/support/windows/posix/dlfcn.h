/* What the fake driver needs of <dlfcn.h>, on Windows. */
enum { RTLD_LAZY = 1, RTLD_NOLOAD = 2 };

typedef struct {
    const char *dli_fname;
} Dl_info;

int dladdr(const void *address, Dl_info *owner);
void *dlopen(const char *name, int flags); /* only finds a library that is loaded */
#define dlclose(library) 0
