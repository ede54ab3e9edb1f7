/* Plain C's side of the benchmarks: `plain launches|transfers|first PLATFORM:DEVICE FLOATS SOURCE`.
 * `first` prints one result. The others read "task count" lines, and answer with seconds / count. */
#define _DEFAULT_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#define MOST_LISTED 64

/* About as many dropped events as wait for Lua's collector. */
#define LATE_EVENTS 512

static cl_context context;
static cl_command_queue queue;
static cl_kernel kernel;
static cl_mem buffers[2]; /* the second one holds the page-locked memory, if there is any */
static size_t length, bytes;
static float *ordinary, *page_locked;

static _Noreturn void stop(const char *problem) {
    fprintf(stderr, "plain: %s\n", problem);
    exit(EXIT_FAILURE);
}

static void check(cl_int status) {
    if (status == CL_SUCCESS)
        return;
    fprintf(stderr, "plain: OpenCL error %d\n", (int)status);
    exit(EXIT_FAILURE);
}

static cl_device_id find_device(const char *address) {
    char *colon;
    unsigned long platform = strtoul(address, &colon, 10);
    if (*colon != ':')
        stop("the address must be PLATFORM:DEVICE");
    unsigned long device = strtoul(colon + 1, NULL, 10);
    cl_platform_id platforms[MOST_LISTED];
    cl_device_id devices[MOST_LISTED];
    cl_uint count;
    check(clGetPlatformIDs(MOST_LISTED, platforms, &count));
    if (platform >= count || platform >= MOST_LISTED)
        stop("no such platform");
    check(clGetDeviceIDs(platforms[platform], CL_DEVICE_TYPE_ALL, MOST_LISTED, devices, &count));
    if (device >= count || device >= MOST_LISTED)
        stop("no such device");
    return devices[device];
}

static void build_kernel(cl_device_id device, const char *source) {
    cl_int status;
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status);
    queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
    check(status);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    check(status);
    check(clBuildProgram(program, 1, &device, "", NULL, NULL));
    check(clCreateKernelsInProgram(program, 1, &kernel, NULL));
    check(clReleaseProgram(program));
}

static cl_mem new_buffer(cl_mem_flags flags, void *contents) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(context, flags, bytes, contents, &status);
    check(status);
    return buffer;
}

/* Asks for huge pages, as the module does for a large array. */
static void prepare_ordinary(void) {
    ordinary = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (ordinary == MAP_FAILED)
        stop("not enough memory");
#ifdef MADV_HUGEPAGE
    madvise(ordinary, bytes, MADV_HUGEPAGE);
#endif
    for (size_t i = 0; i < length; i++)
        ordinary[i] = 1;
}

static void prepare_page_locked(void) {
    cl_int status;
    buffers[1] = new_buffer(CL_MEM_ALLOC_HOST_PTR, NULL);
    page_locked = clEnqueueMapBuffer(queue, buffers[1], CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0,
                                     NULL, NULL, &status);
    check(status);
    memcpy(page_locked, ordinary, bytes);
}

/* Every argument differs between an odd launch and an even one. */
static cl_event enqueue(int odd) {
    cl_float factor = odd ? 0.5F : 2.0F;
    cl_int limit = (cl_int)length - odd;
    cl_event event;
    check(clSetKernelArg(kernel, 0, sizeof factor, &factor));
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &buffers[odd]));
    check(clSetKernelArg(kernel, 2, sizeof(cl_mem), &buffers[!odd]));
    check(clSetKernelArg(kernel, 3, sizeof limit, &limit));
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &length, NULL, 0, NULL, &event));
    return event;
}

/* Releases the events whenever it holds `most_held` of them, and at the end. */
static void launch(long count, bool waits, int most_held) {
    cl_event held[LATE_EVENTS];
    int used = 0;
    for (long i = 0; i < count; i++) {
        held[used] = enqueue((int)(i & 1));
        if (waits)
            check(clWaitForEvents(1, &held[used]));
        if (++used < most_held && i < count - 1)
            continue;
        for (int each = 0; each < used; each++)
            check(clReleaseEvent(held[each]));
        used = 0;
    }
    check(clFinish(queue));
}

static void transfer(long count, bool is_write, float *host) {
    for (long i = 0; i < count; i++)
        check(is_write ? clEnqueueWriteBuffer(queue, buffers[0], CL_TRUE, 0, bytes, host, 0, NULL, NULL)
                       : clEnqueueReadBuffer(queue, buffers[0], CL_TRUE, 0, bytes, host, 0, NULL, NULL));
}

static bool is(const char *word, const char *other) {
    return strcmp(word, other) == 0;
}

static void run(const char *task, long count) {
    if (is(task, "launch") || is(task, "wait"))
        launch(count, is(task, "wait"), 1);
    else if (is(task, "launchLate") || is(task, "waitLate"))
        launch(count, is(task, "waitLate"), LATE_EVENTS);
    else if (is(task, "write") || is(task, "read"))
        transfer(count, is(task, "write"), ordinary);
    else if (is(task, "writePageLocked") || is(task, "readPageLocked"))
        transfer(count, is(task, "writePageLocked"), page_locked);
    else
        stop("unknown task");
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void serve(void) {
    puts("ready");
    for (char line[64]; fgets(line, sizeof line, stdin) != NULL;) {
        char *space = strchr(line, ' ');
        if (space == NULL)
            stop("a request must be a task and a count");
        *space = '\0';
        long count = strtol(space + 1, NULL, 10);
        double start = now();
        run(line, count);
        printf("%.9g\n", (now() - start) / (double)count);
    }
}

static void print_first_result(void) {
    check(clReleaseEvent(enqueue(0)));
    check(clEnqueueReadBuffer(queue, buffers[1], CL_TRUE, 0, bytes, ordinary, 0, NULL, NULL));
    printf("%g\n", ordinary[0]);
}

static void release_all(void) {
    if (page_locked != NULL)
        check(clEnqueueUnmapMemObject(queue, buffers[1], page_locked, 0, NULL, NULL));
    check(clFinish(queue));
    check(clReleaseKernel(kernel));
    for (int i = 0; i < 2; i++)
        check(clReleaseMemObject(buffers[i]));
    check(clReleaseCommandQueue(queue));
    check(clReleaseContext(context));
}

int main(int count, char **words) {
    if (count != 5)
        stop("usage: plain launches|transfers|first PLATFORM:DEVICE FLOATS SOURCE");
    setvbuf(stdout, NULL, _IOLBF, 0);
    length = strtoul(words[3], NULL, 10);
    bytes = length * sizeof(float);
    build_kernel(find_device(words[2]), words[4]);
    prepare_ordinary();
    buffers[0] = new_buffer(CL_MEM_COPY_HOST_PTR, ordinary);
    if (is(words[1], "transfers"))
        prepare_page_locked();
    else
        buffers[1] = new_buffer(CL_MEM_COPY_HOST_PTR, ordinary);
    if (is(words[1], "first"))
        print_first_result();
    else
        serve();
    release_all();
    return EXIT_SUCCESS;
}
