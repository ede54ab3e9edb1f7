/* Images of every kind. An array's layers are kept as its last side. */
#include "fake.h"

static const struct part {
    cl_uint code;
    size_t size;
} orders[] = {{CL_R, 1}, {CL_RG, 2}, {CL_RGBA, 4}, {CL_BGRA, 4}, {CL_DEPTH, 1}},
  channels[] = {{CL_UNORM_INT8, 1},   {CL_UNORM_INT16, 2},   {CL_SIGNED_INT8, 1},    {CL_SIGNED_INT16, 2},
                {CL_SIGNED_INT32, 4}, {CL_UNSIGNED_INT8, 1}, {CL_UNSIGNED_INT16, 2}, {CL_UNSIGNED_INT32, 4},
                {CL_HALF_FLOAT, 2},   {CL_FLOAT, 4}};
enum { ORDER_COUNT = sizeof orders / sizeof *orders, CHANNEL_COUNT = sizeof channels / sizeof *channels };

static size_t size_of_part(const struct part *parts, size_t count, cl_uint code) {
    for (size_t i = 0; i < count; i++)
        if (parts[i].code == code)
            return parts[i].size;
    return 0;
}

/* The device's limit for each side, in the order of the types' codes. */
static const cl_uint limits[][3] = {
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT},
    {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_DEPTH},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE},
    {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE}};

/* Returns false if a side is empty or past its limit. */
static bool read_extent(const struct section *section, const cl_image_desc *shape, size_t *extent) {
    const size_t sides[3] = {shape->image_width, shape->image_height, shape->image_depth};
    for (int i = 0; i < 3; i++) {
        cl_uint limit = limits[shape->image_type - CL_MEM_OBJECT_IMAGE2D][i];
        extent[i] = limit == CL_DEVICE_IMAGE_MAX_ARRAY_SIZE ? shape->image_array_size : sides[i];
        if (!limit)
            extent[i] = 1;
        else if (!fits(0, extent[i], number_answer(section, limit, 1)))
            return false;
    }
    return true;
}

size_t image_slice_pitch(cl_mem image) {
    if (image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        return image->row_pitch;
    bool has_slices = image->type == CL_MEM_OBJECT_IMAGE3D || image->type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    return has_slices ? image->slice_pitch : 0;
}

static cl_mem make_over(cl_mem buffer, cl_mem_flags flags, size_t size, const void *host, cl_int *error) {
    check_handle(buffer, MEMORY);
    if (host || buffer->type != CL_MEM_OBJECT_BUFFER)
        return REFUSE(CL_INVALID_IMAGE_DESCRIPTOR);
    if (size > buffer->size)
        return REFUSE(CL_INVALID_IMAGE_SIZE);
    return MADE(make_view(buffer, flags, 0, size));
}

static cl_mem make_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                         const cl_image_desc *shape, void *host, cl_int *error) {
    if (!number_answer(context->base.section, CL_DEVICE_IMAGE_SUPPORT, false))
        return REFUSE(CL_INVALID_OPERATION);
    if (!format || !shape || shape->image_type < CL_MEM_OBJECT_IMAGE2D ||
        shape->image_type > CL_MEM_OBJECT_IMAGE1D_BUFFER ||
        !shape->buffer != (shape->image_type != CL_MEM_OBJECT_IMAGE1D_BUFFER))
        return REFUSE(CL_INVALID_IMAGE_DESCRIPTOR);
    size_t pixel_size = size_of_part(orders, ORDER_COUNT, format->image_channel_order) *
                        size_of_part(channels, CHANNEL_COUNT, format->image_channel_data_type);
    if (!pixel_size)
        return REFUSE(CL_IMAGE_FORMAT_NOT_SUPPORTED);
    size_t extent[3];
    if (!read_extent(context->base.section, shape, extent))
        return REFUSE(CL_INVALID_IMAGE_SIZE);
    size_t row = shape->image_row_pitch ? shape->image_row_pitch : extent[0] * pixel_size;
    size_t slice = extent[2] > 1 && shape->image_slice_pitch ? shape->image_slice_pitch : row * extent[1];
    if (row < extent[0] * pixel_size || row > INT32_MAX || slice < row * extent[1] || slice > INT32_MAX)
        return REFUSE(CL_INVALID_IMAGE_SIZE);
    cl_mem image = shape->buffer ? make_over(shape->buffer, flags, row, host, error)
                                 : make_memory(context, flags, slice * extent[2], host, error);
    if (image) {
        image->type = shape->image_type;
        image->format = *format;
        image->pixel_size = pixel_size;
        image->row_pitch = row;
        image->slice_pitch = slice;
        memcpy(image->extent, extent, sizeof extent);
    }
    return image;
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *shape, void *host, cl_int *error) {
    ENTER_MAKER("clCreateImage", context, CONTEXT);
    require_version(context, 12);
    return make_image(context, flags, format, shape, host, error);
}

static cl_mem create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                              size_t width, size_t height, size_t row_pitch, void *host, cl_int *error) {
    ENTER_MAKER("clCreateImage2D", context, CONTEXT);
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, width, height, .image_row_pitch = row_pitch};
    return make_image(context, flags, format, &shape, host, error);
}

static cl_mem create_image_3d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                              size_t width, size_t height, size_t depth, size_t row_pitch, size_t slice_pitch,
                              void *host, cl_int *error) {
    ENTER_MAKER("clCreateImage3D", context, CONTEXT);
    cl_image_desc shape = {
        CL_MEM_OBJECT_IMAGE3D,           width, height, depth, .image_row_pitch = row_pitch,
        .image_slice_pitch = slice_pitch};
    return make_image(context, flags, format, &shape, host, error);
}

static cl_int get_supported_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                    cl_uint capacity, cl_image_format *formats, cl_uint *count) {
    (void)flags, (void)type;
    ENTER("clGetSupportedImageFormats", context, CONTEXT);
    for (cl_uint i = 0; formats && i < capacity && i < ORDER_COUNT * CHANNEL_COUNT; i++)
        formats[i] = (cl_image_format){orders[i / CHANNEL_COUNT].code, channels[i % CHANNEL_COUNT].code};
    if (count)
        *count = ORDER_COUNT * CHANNEL_COUNT;
    return CL_SUCCESS;
}

static cl_int get_image_info(cl_mem image, QUERY_PARAMETERS) {
    ENTER_QUERY("clGetImageInfo", image, MEMORY);
    if (image->type == CL_MEM_OBJECT_BUFFER)
        return CL_INVALID_MEM_OBJECT;
    bool is_3d = image->type == CL_MEM_OBJECT_IMAGE3D;
    switch (query) {
    case CL_IMAGE_FORMAT:
        return reply_bytes(reply, &image->format, sizeof image->format);
    case CL_IMAGE_ELEMENT_SIZE:
        return REPLY(size_t, image->pixel_size);
    case CL_IMAGE_ROW_PITCH:
        return REPLY(size_t, image->row_pitch);
    case CL_IMAGE_SLICE_PITCH:
        return REPLY(size_t, image_slice_pitch(image));
    case CL_IMAGE_WIDTH:
        return REPLY(size_t, image->extent[0]);
    case CL_IMAGE_HEIGHT:
        return REPLY(size_t, image->type < CL_MEM_OBJECT_IMAGE1D ? image->extent[1] : 0);
    case CL_IMAGE_DEPTH:
        return REPLY(size_t, is_3d ? image->extent[2] : 0);
    default:
        return CL_INVALID_VALUE;
    }
}

void install_images(void) {
    dispatch.clCreateImage = create_image;
    dispatch.clCreateImage2D = create_image_2d;
    dispatch.clCreateImage3D = create_image_3d;
    dispatch.clGetSupportedImageFormats = get_supported_formats;
    dispatch.clGetImageInfo = get_image_info;
}
