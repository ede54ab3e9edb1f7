/* Who may use a file. Each function gives a descriptor for LocalFree, or NULL. */
#ifndef CLINFO_OS_WINDOWS_ACCESS_H
#define CLINFO_OS_WINDOWS_ACCESS_H

#include "os/windows/api.h"

/* For this user and the system alone; what is made in such a folder inherits that. */
PSECURITY_DESCRIPTOR os_private_access(void);

PSECURITY_DESCRIPTOR os_access_of(const wchar_t *path);

#endif
