import numpy as np
import pyopencl as cl
from pyopencl import array

queue = cl.CommandQueue(cl.create_some_context(interactive=False))
assert array.sum(array.to_device(queue, np.full(65536, 3, np.int32))).get() == 3 * 65536
