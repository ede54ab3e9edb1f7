import numpy as np
import pyopencl as cl
from pyopencl.array import to_device

queue = cl.CommandQueue(cl.create_some_context(interactive=False))
x, y = to_device(queue, np.float32([1, 2, 3])), to_device(queue, np.float32([10, 20, 30]))
assert (2 * x + y).get()[2] == 36
