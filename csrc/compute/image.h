/* Images and samplers. */
#ifndef CLINFO_IMAGE_H
#define CLINFO_IMAGE_H

#include "compute/buffer.h"

extern const handle_type sampler_type;

/* "2D array" for CL_MEM_OBJECT_IMAGE2D_ARRAY. */
const char *image_kind_name(cl_mem_object_type kind);

#endif
