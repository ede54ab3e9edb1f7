/* What Windows's ICD loader goes by: the registry, the devices, an app package and the process itself. Each
 * function adds records of a fixed number of texts. Other systems have none of this, and add nothing. */
#ifndef CLINFO_OS_REGISTRY_H
#define CLINFO_OS_REGISTRY_H

#include <stdbool.h>

#include "os/texts.h"

/* The values of a key under HKEY_LOCAL_MACHINE, as a 64-bit program sees it: name, type, size in bytes, and
 * the number or the first string. A missing key has none; any other failure is left in errno. */
bool os_registry_values(const char *key, os_texts *texts);

/* The present devices of the class "Display" or "SoftwareComponent": id, its parent's id, name, its driver's
 * key below the classes' key, status and problem. */
bool os_present_devices(const char *class_name, os_texts *texts);

/* The folder of this user's first package of that family. */
bool os_package_folder(const char *family, os_texts *texts);

/* This process, whatever the subject: the machine of its program's header, whether it is a 32-bit one on a
 * 64-bit system, and whether it is elevated. */
bool os_process_standing(const char *subject, os_texts *texts);

#endif
