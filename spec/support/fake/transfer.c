/* Reads, writes, copies and fills, each put as one strided copy between two places. */
#include "fake.h"

struct place in_buffer(cl_mem buffer, size_t offset, size_t size) {
    check_handle(buffer, MEMORY);
    bool is_valid = buffer->type == CL_MEM_OBJECT_BUFFER && fits(offset, size, buffer->size);
    return (struct place){.memory = buffer, .start = is_valid ? buffer->bytes + offset : NULL};
}

struct place in_image(cl_mem image, const size_t *origin, const size_t *region) {
    check_handle(image, MEMORY);
    struct place place = {image, NULL, image->row_pitch, image->slice_pitch};
    for (int i = 0; i < 3; i++)
        if (!fits(origin[i], region[i], image->extent[i]))
            return place;
    place.start = image->bytes + origin[0] * image->pixel_size + origin[1] * place.row_pitch +
                  origin[2] * place.slice_pitch;
    return place;
}

static struct place on_host(const void *start) {
    return (struct place){.start = (char *)start};
}

/* A rectangle within a place of `size` bytes. The sums are in floating point, where they cannot wrap around.
 */
static struct place in_rectangle(struct place place, size_t size, const size_t *origin, const size_t *region,
                                 size_t row_pitch, size_t slice_pitch) {
    double row = (double)(row_pitch ? row_pitch : region[0]), rows = (double)region[1];
    double slice = slice_pitch ? (double)slice_pitch : row * rows;
    double first = (double)origin[0] + (double)origin[1] * row + (double)origin[2] * slice;
    double end = first + (double)region[0] + (rows - 1) * row + ((double)region[2] - 1) * slice;
    if (!place.start || !region[0] || !region[1] || !region[2] || row < (double)region[0] ||
        slice < row * rows || end > (double)size)
        return (struct place){0};
    return (struct place){place.memory, place.start + (size_t)first, (size_t)row, (size_t)slice};
}

static struct place in_buffer_rectangle(cl_mem buffer, const size_t *origin, const size_t *region,
                                        size_t row_pitch, size_t slice_pitch) {
    struct place whole = in_buffer(buffer, 0, 1);
    return in_rectangle(whole, buffer->size, origin, region, row_pitch, slice_pitch);
}

static cl_int copy_region(struct command command, struct place to, struct place from, const size_t *region) {
    return submit(command,
                  &(struct transfer){.to = to, .from = from, .region = {region[0], region[1], region[2]}});
}

static cl_int copy_bytes(struct command command, struct place to, struct place from, size_t size) {
    return copy_region(command, to, from, (size_t[]){size, 1, 1});
}

#define IN_BYTES(image, region) ((size_t[]){(region)[0] * (image)->pixel_size, (region)[1], (region)[2]})
static const size_t no_origin[3];

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                          void *host, WAIT_PARAMETERS) {
    ENTER("clEnqueueReadBuffer", queue, QUEUE);
    return copy_bytes(COMMAND(CL_COMMAND_READ_BUFFER, blocking), on_host(host),
                      in_buffer(buffer, offset, size), size);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, const void *host, WAIT_PARAMETERS) {
    ENTER("clEnqueueWriteBuffer", queue, QUEUE);
    return copy_bytes(COMMAND(CL_COMMAND_WRITE_BUFFER, blocking), in_buffer(buffer, offset, size),
                      on_host(host), size);
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t source_offset,
                          size_t target_offset, size_t size, WAIT_PARAMETERS) {
    ENTER("clEnqueueCopyBuffer", queue, QUEUE);
    struct place to = in_buffer(target, target_offset, size), from = in_buffer(source, source_offset, size);
    if (source == target && source_offset < target_offset + size && target_offset < source_offset + size)
        return CL_MEM_COPY_OVERLAP;
    return copy_bytes(COMMAND(CL_COMMAND_COPY_BUFFER, false), to, from, size);
}

cl_int submit_fill(struct command command, struct place to, const void *pattern, size_t pattern_size,
                   const size_t *region) {
    if (!pattern || !fits(0, pattern_size, MAX_PATTERN) || (pattern_size & (pattern_size - 1)) ||
        region[0] % pattern_size)
        return CL_INVALID_VALUE;
    struct transfer fill = {to, .region = {region[0], region[1], region[2]}, .pattern_size = pattern_size};
    memcpy(fill.pattern, pattern, pattern_size);
    return submit(command, &fill);
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size,
                          size_t offset, size_t size, WAIT_PARAMETERS) {
    ENTER("clEnqueueFillBuffer", queue, QUEUE);
    require_version(queue, 12);
    if (pattern_size && offset % pattern_size)
        return CL_INVALID_VALUE;
    return submit_fill(COMMAND(CL_COMMAND_FILL_BUFFER, false), in_buffer(buffer, offset, size), pattern,
                       pattern_size, (size_t[]){size, 1, 1});
}

static cl_int read_rectangle(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                             const size_t *host_origin, const size_t *region, size_t row, size_t slice,
                             size_t host_row, size_t host_slice, void *host, WAIT_PARAMETERS) {
    ENTER("clEnqueueReadBufferRect", queue, QUEUE);
    require_version(queue, 11);
    return copy_region(COMMAND(CL_COMMAND_READ_BUFFER_RECT, blocking),
                       in_rectangle(on_host(host), PTRDIFF_MAX, host_origin, region, host_row, host_slice),
                       in_buffer_rectangle(buffer, origin, region, row, slice), region);
}

static cl_int write_rectangle(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                              const size_t *host_origin, const size_t *region, size_t row, size_t slice,
                              size_t host_row, size_t host_slice, const void *host, WAIT_PARAMETERS) {
    ENTER("clEnqueueWriteBufferRect", queue, QUEUE);
    require_version(queue, 11);
    return copy_region(COMMAND(CL_COMMAND_WRITE_BUFFER_RECT, blocking),
                       in_buffer_rectangle(buffer, origin, region, row, slice),
                       in_rectangle(on_host(host), PTRDIFF_MAX, host_origin, region, host_row, host_slice),
                       region);
}

static cl_int copy_rectangle(cl_command_queue queue, cl_mem source, cl_mem target,
                             const size_t *source_origin, const size_t *target_origin, const size_t *region,
                             size_t source_row, size_t source_slice, size_t target_row, size_t target_slice,
                             WAIT_PARAMETERS) {
    ENTER("clEnqueueCopyBufferRect", queue, QUEUE);
    require_version(queue, 11);
    return copy_region(COMMAND(CL_COMMAND_COPY_BUFFER_RECT, false),
                       in_buffer_rectangle(target, target_origin, region, target_row, target_slice),
                       in_buffer_rectangle(source, source_origin, region, source_row, source_slice), region);
}

/* The layers of a 1D array are its rows here, and the slice pitch leads from one to the next. */
static struct place pixels_on_host(cl_mem image, const void *host, const size_t *bytes, size_t row,
                                   size_t slice) {
    if (image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        return in_rectangle(on_host(host), PTRDIFF_MAX, no_origin, bytes, slice ? slice : row, 0);
    return in_rectangle(on_host(host), PTRDIFF_MAX, no_origin, bytes, row, slice);
}

static cl_int read_image(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                         const size_t *region, size_t row, size_t slice, void *host, WAIT_PARAMETERS) {
    ENTER("clEnqueueReadImage", queue, QUEUE);
    struct place from = in_image(image, origin, region);
    const size_t *bytes = IN_BYTES(image, region);
    return copy_region(COMMAND(CL_COMMAND_READ_IMAGE, blocking),
                       pixels_on_host(image, host, bytes, row, slice), from, bytes);
}

static cl_int write_image(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                          const size_t *region, size_t row, size_t slice, const void *host, WAIT_PARAMETERS) {
    ENTER("clEnqueueWriteImage", queue, QUEUE);
    struct place to = in_image(image, origin, region);
    const size_t *bytes = IN_BYTES(image, region);
    return copy_region(COMMAND(CL_COMMAND_WRITE_IMAGE, blocking), to,
                       pixels_on_host(image, host, bytes, row, slice), bytes);
}

/* The color is not converted, so only channels of 32 bits get the right values. */
static cl_int fill_image(cl_command_queue queue, cl_mem image, const void *color, const size_t *origin,
                         const size_t *region, WAIT_PARAMETERS) {
    ENTER("clEnqueueFillImage", queue, QUEUE);
    require_version(queue, 12);
    struct place to = in_image(image, origin, region);
    return submit_fill(COMMAND(CL_COMMAND_FILL_IMAGE, false), to, color, image->pixel_size,
                       IN_BYTES(image, region));
}

static cl_int copy_image(cl_command_queue queue, cl_mem source, cl_mem target, const size_t *source_origin,
                         const size_t *target_origin, const size_t *region, WAIT_PARAMETERS) {
    ENTER("clEnqueueCopyImage", queue, QUEUE);
    struct place to = in_image(target, target_origin, region), from = in_image(source, source_origin, region);
    if (memcmp(&source->format, &target->format, sizeof source->format) != 0)
        return CL_IMAGE_FORMAT_MISMATCH;
    return copy_region(COMMAND(CL_COMMAND_COPY_IMAGE, false), to, from, IN_BYTES(source, region));
}

static cl_int copy_image_to_buffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t *origin,
                                   const size_t *region, size_t offset, WAIT_PARAMETERS) {
    ENTER("clEnqueueCopyImageToBuffer", queue, QUEUE);
    struct place from = in_image(image, origin, region);
    const size_t *bytes = IN_BYTES(image, region);
    return copy_region(COMMAND(CL_COMMAND_COPY_IMAGE_TO_BUFFER, false),
                       in_buffer_rectangle(buffer, (size_t[]){offset, 0, 0}, bytes, 0, 0), from, bytes);
}

static cl_int copy_buffer_to_image(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset,
                                   const size_t *origin, const size_t *region, WAIT_PARAMETERS) {
    ENTER("clEnqueueCopyBufferToImage", queue, QUEUE);
    struct place to = in_image(image, origin, region);
    const size_t *bytes = IN_BYTES(image, region);
    return copy_region(COMMAND(CL_COMMAND_COPY_BUFFER_TO_IMAGE, false), to,
                       in_buffer_rectangle(buffer, (size_t[]){offset, 0, 0}, bytes, 0, 0), bytes);
}

void install_transfers(void) {
    dispatch.clEnqueueReadBuffer = read_buffer;
    dispatch.clEnqueueWriteBuffer = write_buffer;
    dispatch.clEnqueueCopyBuffer = copy_buffer;
    dispatch.clEnqueueFillBuffer = fill_buffer;
    dispatch.clEnqueueReadBufferRect = read_rectangle;
    dispatch.clEnqueueWriteBufferRect = write_rectangle;
    dispatch.clEnqueueCopyBufferRect = copy_rectangle;
    dispatch.clEnqueueReadImage = read_image;
    dispatch.clEnqueueWriteImage = write_image;
    dispatch.clEnqueueFillImage = fill_image;
    dispatch.clEnqueueCopyImage = copy_image;
    dispatch.clEnqueueCopyImageToBuffer = copy_image_to_buffer;
    dispatch.clEnqueueCopyBufferToImage = copy_buffer_to_image;
}
