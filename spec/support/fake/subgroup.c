/* Sub-groups, which have 32 work-items. */
#include "fake.h"

enum { WIDTH = 32 };

static cl_int answer(struct reply reply, cl_uint query, size_t input_size, const size_t *input) {
    size_t product = 1;
    for (size_t i = 0; i < input_size / sizeof *input; i++)
        product *= input[i];
    switch (query) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
        return REPLY(size_t, product < WIDTH ? product : WIDTH);
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
        return REPLY(size_t, (product + WIDTH - 1) / WIDTH);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int get_info(cl_kernel kernel, cl_device_id device, cl_uint query, size_t input_size,
                       const void *input, size_t capacity, void *value, size_t *size) {
    ENTER_QUERY("clGetKernelSubGroupInfo", kernel, KERNEL);
    check_handle(device, DEVICE);
    require_version(kernel, 21);
    return answer(reply, query, input_size, input);
}

static cl_int get_info_by_extension(cl_kernel kernel, cl_device_id device, cl_uint query, size_t input_size,
                                    const void *input, size_t capacity, void *value, size_t *size) {
    ENTER_QUERY("clGetKernelSubGroupInfoKHR", kernel, KERNEL);
    check_handle(device, DEVICE);
    return answer(reply, query, input_size, input);
}

void install_sub_groups(void) {
    dispatch.clGetKernelSubGroupInfo = get_info;
    dispatch.clGetKernelSubGroupInfoKHR = get_info_by_extension;
}
