/* Learning what each parameter of a kernel takes. */
#include <string.h>

#include "compute/kernel.h"

static bool ask(const kernel *self, cl_uint offset, cl_kernel_arg_info code, size_t size, void *value) {
    return opencl.clGetKernelArgInfo(self->base.id, offset, code, size, value, NULL) == CL_SUCCESS;
}

static bool is_word(const char *text, size_t length, const char *word) {
    return length == strlen(word) && memcmp(text, word, length) == 0;
}

/* Drivers differ on spaces, qualifiers and "unsigned int" for "uint". */
static element_type parse_type_name(const char *text) {
    char name[32] = "";
    for (size_t length; *(text += strspn(text, " *")) != '\0'; text += length) {
        length = strcspn(text, " *");
        if (is_word(text, length, "const") || is_word(text, length, "volatile") ||
            is_word(text, length, "restrict"))
            continue;
        size_t used = strlen(name);
        snprintf(name + used, sizeof name - used, "%.*s", is_word(text, length, "unsigned") ? 1 : (int)length,
                 text);
    }
    return element_parse(name);
}

/* Without argument info, the kinds still differ in what clSetKernelArg makes of a NULL value: local memory
 * takes it with any size, a buffer with a pointer's size, and nothing else takes it. */
static parameter_kind probe_kind(const kernel *self, cl_uint offset) {
    if (opencl.clSetKernelArg(self->base.id, offset, 2 * sizeof(cl_mem), NULL) == CL_SUCCESS)
        return TAKES_LOCAL;
    if (opencl.clSetKernelArg(self->base.id, offset, sizeof(cl_mem), NULL) == CL_SUCCESS)
        return TAKES_BUFFER;
    return TAKES_HIDDEN;
}

static int image_dimensions(const char *type_name) {
    if (strstr(type_name, "image2d_t") != NULL)
        return 2;
    if (strstr(type_name, "image3d_t") != NULL)
        return 3;
    return strncmp(type_name, "image", strlen("image")) == 0 && strstr(type_name, "_t") != NULL ? -1 : 0;
}

static parameter_kind declared_kind(const kernel *self, cl_uint offset, cl_kernel_arg_address_qualifier space,
                                    const parameter *known) {
    cl_kernel_arg_type_qualifier qualifiers = 0;
    ask(self, offset, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers, &qualifiers);
    if ((qualifiers & CL_KERNEL_ARG_TYPE_PIPE) || strcmp(known->type_name, "queue_t") == 0)
        return TAKES_UNSUPPORTED;
    if (strcmp(known->type_name, "sampler_t") == 0)
        return TAKES_SAMPLER;
    if (known->access != CL_KERNEL_ARG_ACCESS_NONE && strchr(known->type_name, '*') == NULL &&
        known->element.size == 0)
        return TAKES_IMAGE;
    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        return TAKES_LOCAL;
    return space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? TAKES_VALUE : TAKES_BUFFER;
}

void signature_read(const kernel *self, cl_uint offset, parameter *out) {
    cl_kernel_arg_address_qualifier space = 0;
    out->access = CL_KERNEL_ARG_ACCESS_NONE;
    if (!self->context->flight.has_1_2 ||
        !ask(self, offset, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space)) {
        out->kind = probe_kind(self, offset);
        return;
    }
    ask(self, offset, CL_KERNEL_ARG_NAME, sizeof out->name - 1, out->name);
    ask(self, offset, CL_KERNEL_ARG_TYPE_NAME, sizeof out->type_name - 1, out->type_name);
    ask(self, offset, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof out->access, &out->access);
    out->element = parse_type_name(out->type_name);
    out->dimensions = image_dimensions(out->type_name);
    out->kind = declared_kind(self, offset, space, out);
    if (out->kind == TAKES_VALUE && out->type_name[0] == '\0')
        out->kind = TAKES_HIDDEN;
}
