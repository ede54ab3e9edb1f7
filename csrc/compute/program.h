/* Programs: from source, binaries or SPIR-V. */
#ifndef CLINFO_PROGRAM_H
#define CLINFO_PROGRAM_H

#include "compute/context.h"

extern const handle_type program_type;

#endif
