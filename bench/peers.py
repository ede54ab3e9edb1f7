"""PyOpenCL's and NumPy's side of the benchmarks.

`launches` and `numpy` read "task count" lines, and answer with seconds / count. `first` prints one result.
`installed` succeeds if there is a package of that name.
"""
import sys
import time


def prepare(address, size, source):
    import numpy
    import pyopencl

    platform, position = map(int, address.split(":"))
    context = pyopencl.Context([pyopencl.get_platforms()[platform].get_devices()[position]])
    queue = pyopencl.CommandQueue(context, properties=pyopencl.command_queue_properties.PROFILING_ENABLE)
    kernel = pyopencl.Program(context, source).build().scale
    # PyOpenCL's fastest way: with the types declared, it takes plain numbers.
    kernel.set_scalar_arg_dtypes([numpy.float32, None, None, numpy.int32])
    ones = numpy.ones(size, numpy.float32)
    x, y = (pyopencl.Buffer(context, pyopencl.mem_flags.COPY_HOST_PTR, hostbuf=ones) for _ in range(2))
    return queue, kernel, x, y


def print_first_result(address, size, source):
    import numpy
    import pyopencl

    size = int(size)
    queue, kernel, x, y = prepare(address, size, source)
    kernel(queue, (size,), None, 2.0, x, y, size)
    result = numpy.empty(size, numpy.float32)
    pyopencl.enqueue_copy(queue, result, y)
    print(result[0], flush=True)


def exit_with_presence(package):
    import importlib.util

    sys.exit(importlib.util.find_spec(package) is None)


def launch_tasks(address, size, source):
    size = int(size)
    shape = (size,)
    queue, kernel, x, y = prepare(address, size, source)

    def launch(count):
        for _ in range(count // 2):
            kernel(queue, shape, None, 2.0, x, y, size)
            kernel(queue, shape, None, 0.5, y, x, size - 1)
        queue.finish()

    def wait(count):
        for _ in range(count // 2):
            kernel(queue, shape, None, 2.0, x, y, size).wait()
            kernel(queue, shape, None, 0.5, y, x, size - 1).wait()
        queue.finish()

    return {"launch": launch, "wait": wait}


def numpy_tasks(length):
    import numpy

    numbers = [i + 0.5 for i in range(int(length))]
    array = numpy.array(numbers, numpy.float32)
    return {"fromList": lambda _: numpy.array(numbers, numpy.float32), "toList": lambda _: array.tolist()}


def serve(make_tasks, arguments):
    try:
        tasks = make_tasks(*arguments)
    except ImportError:
        return
    print("ready", flush=True)
    for line in sys.stdin:
        name, count = line.split()
        start = time.perf_counter()
        # Kept until the clock is read, because Lua's result is not freed on the clock either.
        result = tasks[name](int(count))
        seconds = time.perf_counter() - start
        del result
        print(seconds / int(count), flush=True)


def main(job, *arguments):
    if job == "installed":
        exit_with_presence(*arguments)
    elif job == "first":
        print_first_result(*arguments)
    else:
        serve({"launches": launch_tasks, "numpy": numpy_tasks}[job], arguments)


main(*sys.argv[1:])
