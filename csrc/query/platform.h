/* Platforms and devices, and their enumeration. */
#ifndef CLINFO_PLATFORM_H
#define CLINFO_PLATFORM_H

#include "base/object.h"

typedef struct device {
    handle base;
    bool is_owned; /* a sub-device, which has a reference to give back */
} device;

extern const handle_type platform_type, device_type;

#endif
