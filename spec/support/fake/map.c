/* Maps. Each is a copy that is freed when it is unmapped, so that a sanitizer sees any later use. */
#include "fake.h"

static void *map(struct command command, struct place place, size_t size, cl_map_flags flags, cl_int *error) {
    if (!place.start)
        return REFUSE(CL_INVALID_VALUE);
    char *copy = place.memory->flags & CL_MEM_USE_HOST_PTR ? NULL : allocate(size);
    char *host = copy ? copy : place.start;
    cl_int code =
        submit(command, &(struct transfer){.to = {.start = host}, .from = place, .region = {size, 1, 1}});
    if (code) {
        free(copy);
        return REFUSE(code);
    }
    struct mapping *mapping = allocate(sizeof *mapping);
    *mapping = (struct mapping){place.memory->mappings, copy, place.start, size, flags != CL_MAP_READ};
    place.memory->mappings = mapping;
    return MADE(host);
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                        size_t offset, size_t size, WAIT_PARAMETERS, cl_int *error) {
    ENTER_MAKER("clEnqueueMapBuffer", queue, QUEUE);
    return map(COMMAND(CL_COMMAND_MAP_BUFFER, blocking), in_buffer(buffer, offset, size), size, flags, error);
}

static void *map_image(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                       const size_t *origin, const size_t *region, size_t *row_pitch, size_t *slice_pitch,
                       WAIT_PARAMETERS, cl_int *error) {
    ENTER_MAKER("clEnqueueMapImage", queue, QUEUE);
    struct place place = in_image(image, origin, region);
    *row_pitch = image->row_pitch;
    if (slice_pitch)
        *slice_pitch = image_slice_pitch(image);
    size_t size = region[0] * image->pixel_size + (region[1] - 1) * image->row_pitch +
                  (region[2] - 1) * image->slice_pitch;
    return map(COMMAND(CL_COMMAND_MAP_IMAGE, blocking), place, size, flags, error);
}

static cl_int unmap(cl_command_queue queue, cl_mem memory, void *host, WAIT_PARAMETERS) {
    ENTER("clEnqueueUnmapMemObject", queue, QUEUE);
    check_handle(memory, MEMORY);
    struct mapping **link = &memory->mappings;
    while (*link && host != ((*link)->copy ? (*link)->copy : (*link)->start))
        link = &(*link)->next;
    struct mapping *mapping = *link;
    if (!mapping)
        die("wrong pointer: %p is not mapped from this memory object", host);
    struct transfer write_back = {.to = {.memory = memory, .start = mapping->start},
                                  .from = {.start = host},
                                  .region = {mapping->size, 1, mapping->writes},
                                  .to_free = mapping->copy};
    cl_int code = submit(COMMAND(CL_COMMAND_UNMAP_MEM_OBJECT, false), &write_back);
    if (!code) {
        *link = mapping->next;
        free(mapping);
    }
    return code;
}

void install_maps(void) {
    dispatch.clEnqueueMapBuffer = map_buffer;
    dispatch.clEnqueueMapImage = map_image;
    dispatch.clEnqueueUnmapMemObject = unmap;
}
