import sys
import numpy as np
import pyopencl as cl
from pyopencl import algorithm, array, elementwise

queue = cl.CommandQueue(cl.create_some_context(interactive=False))
x = array.to_device(queue, np.load(sys.argv[1]))
mean, low, high = np.float32(array.sum(x).get() / len(x)), array.min(x).get(), array.max(x).get()
variance = array.dot(x - mean, x - mean).get() / len(x)
counts = array.zeros(queue, 256, np.uint32)
count = "atomic_inc(counts + min((int)((x[i] - low) * k), 255))"
elementwise.ElementwiseKernel(queue.context, "float *x, unsigned *counts, float low, float k", count)(
    x, counts, low, 256 / (high - low))
kept, n, _ = algorithm.copy_if(x, "ary[i] > mean", [("mean", mean)])
sort = algorithm.RadixSort(queue.context, "float *x", "as_uint(x[i]) ^ (x[i] < 0 ? ~0u : 1u << 31)", ["x"])
(large,), _ = sort(kept[: int(n.get())], key_bits=32)
print(mean, variance, low, high, large[(len(large) - 1) // 2 : len(large) // 2 + 1].get().mean(), *counts.get())
np.save(sys.argv[2], array.cumsum(large).get())
