/* The table of a driver's functions, without the headers of Direct3D that Windows would bring along. */
#include <stddef.h>
#include <stdint.h>

#undef _WIN32
#include_next <CL/cl_icd.h>
#define _WIN32 1
