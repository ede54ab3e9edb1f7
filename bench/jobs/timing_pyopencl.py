import numpy as np
import pyopencl as cl
from pyopencl import array

context = cl.create_some_context(interactive=False)
multiply = cl.Program(context, """
  kernel void multiply(global const float *a, global const float *b, global float *c) {
    size_t column = get_global_id(0), row = get_global_id(1), n = get_global_size(0);
    float sum = 0;
    for (size_t k = 0; k < n; k++)
      sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
  }""").build().multiply
queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
a, square = array.to_device(queue, np.full(64 * 64, 2, np.float32)), array.empty(queue, 64 * 64, np.float32)
events = [multiply(queue, (64, 64), None, a.data, a.data, square.data) for _ in range(21)]
assert square.get()[0] == 64 * 2 * 2
times = np.array([event.profile.end - event.profile.start for event in events[1:]]) / 1e6
print("mean", times.mean(), "median", np.median(times), "min", times.min(), "max", times.max(), "sd", times.std())
