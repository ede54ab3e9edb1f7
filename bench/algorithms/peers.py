"""NumPy's, CuPy's and PyOpenCL's side of the algorithms: `peers.py LIBRARY DEVICE COUNT INPUT OUTPUT [TASK...]`.

It runs the named tasks once, prints "ready", and answers each line "task calls" with the seconds of the fastest call.
Without the library it ends at once.
"""
import importlib.util
import sys
import time

BINS = 256
MATRIX_SIDE = 1024


class NumPy:
    def __init__(self, _address):
        import numpy

        self.library, self.generator = numpy, numpy.random.default_rng(1)

    def finish(self):
        pass

    def upload(self, host):
        return host

    def download(self, x):
        return x

    def uniform(self, count):
        return self.generator.random(count, "float32")

    def normal(self, count):
        return self.generator.standard_normal(count, "float32")

    def sum(self, x):
        return float(x.sum())

    def mean(self, x):
        return float(x.mean())

    def variance(self, x):
        return float(x.var())

    def min(self, x):
        return float(x.min())

    def max(self, x):
        return float(x.max())

    def xor(self, keys):
        return int(self.library.bitwise_xor.reduce(keys))

    def scan(self, x):
        return x.cumsum()

    def filter(self, x, limit):
        return x[x > limit]

    def histogram(self, x, low, high):
        return self.library.histogram(x, BINS, (low, high))[0]

    def sort(self, x):
        x.sort()
        return x

    def matmul(self, x):
        square = x[: MATRIX_SIDE**2].reshape(MATRIX_SIDE, MATRIX_SIDE)
        return square @ square


class CuPy(NumPy):
    def __init__(self, _address):
        import cupy

        self.library = cupy

    def finish(self):
        self.library.cuda.Device().synchronize()

    def upload(self, host):
        return self.library.asarray(host)

    def download(self, x):
        return x.get()

    def uniform(self, count):
        return self.library.random.rand(count, dtype="float32")

    def normal(self, count):
        return self.library.random.standard_normal(count, dtype="float32")


class PyOpenCL:
    def __init__(self, address):
        import numpy
        import pyopencl
        from pyopencl import algorithm, array, clrandom, elementwise, reduction, tools

        platform, position = map(int, address.split(":"))
        context = pyopencl.Context([pyopencl.get_platforms()[platform].get_devices()[position]])
        self.array, self.copy_if, self.float32 = array, algorithm.copy_if, numpy.float32
        self.queue = pyopencl.CommandQueue(context)
        self.pool = tools.MemoryPool(tools.ImmediateAllocator(self.queue))
        self.generator = clrandom.PhiloxGenerator(context, seed=1)
        self.reduce_by_xor = reduction.ReductionKernel(context, numpy.uint32, "0", "a ^ b", "x[i]", "unsigned *x")
        # PyOpenCL has no histogram, so this is the one that its user would write.
        self.count_bins = elementwise.ElementwiseKernel(
            context, "float *x, unsigned *counts, float low, float scale",
            f"atomic_inc(counts + min((int)((x[i] - low) * scale), {BINS - 1}))")
        self.sorts = {
            "uint32": algorithm.RadixSort(context, "unsigned *x", "x[i]", ["x"]),
            "float32": algorithm.RadixSort(context, "float *x", "as_uint(x[i]) ^ (x[i] < 0 ? ~0u : 1u << 31)", ["x"]),
        }

    def finish(self):
        self.queue.finish()

    def upload(self, host):
        return self.array.to_device(self.queue, host, allocator=self.pool)

    def download(self, x):
        return x.get()

    def filled(self, fill, count, dtype):
        x = self.array.empty(self.queue, count, dtype, allocator=self.pool)
        fill(x)
        return x

    def uniform(self, count):
        return self.filled(self.generator.fill_uniform, count, "float32")

    def normal(self, count):
        return self.filled(self.generator.fill_normal, count, "float32")

    def sum(self, x):
        return float(self.array.sum(x).get())

    def mean(self, x):
        return self.sum(x) / len(x)

    def variance(self, x):
        deviations = x - self.float32(self.mean(x))
        return float(self.array.dot(deviations, deviations).get()) / len(x)

    def min(self, x):
        return float(self.array.min(x).get())

    def max(self, x):
        return float(self.array.max(x).get())

    def xor(self, keys):
        return int(self.reduce_by_xor(keys, allocator=self.pool).get())

    def scan(self, x):
        return self.array.cumsum(x)

    def filter(self, x, limit):
        kept, count, _ = self.copy_if(x, "ary[i] > limit", [("limit", self.float32(limit))])
        return kept[: int(count.get())]

    def histogram(self, x, low, high):
        counts = self.array.zeros(self.queue, BINS, "uint32", allocator=self.pool)
        self.count_bins(x, counts, low, BINS / (high - low))
        return counts

    def sort(self, x):
        return self.sorts[x.dtype.name](x, key_bits=32, allocator=self.pool)[0][0]


def analyse(peer, x):
    """The steps of examples/analysis.lua between loading and saving."""
    mean, _variance, low, high = peer.mean(x), peer.variance(x), peer.min(x), peer.max(x)
    peer.download(peer.histogram(x, low, high))
    large = peer.sort(peer.filter(x, mean))
    peer.download(large[(len(large) - 1) // 2 : len(large) // 2 + 1])
    return peer.scan(large)


def make_tasks(peer, count, source, target):
    """Each task takes the argument that the function beside it makes off the clock."""
    import numpy

    x, y = peer.uniform(count), peer.uniform(count)
    keys = peer.upload(numpy.random.default_rng(1).integers(0, 2**32, count, "uint32"))
    tasks = {name: (getattr(peer, name, None), lambda: x) for name in "sum mean variance min max scan matmul".split()}
    return {
        **tasks,
        "map": (lambda x: 2 * x + y, lambda: x),
        "reduce": (peer.xor, lambda: keys),
        "filter": (lambda x: peer.filter(x, 0.5), lambda: x),
        "histogram": (lambda x: peer.histogram(x, 0, 1), lambda: x),
        "sort": (peer.sort, keys.copy),
        "random": (peer.normal, lambda: count),
        "steps": (lambda x: analyse(peer, x), lambda: x),
        "analysis": (lambda path: numpy.save(target, peer.download(analyse(peer, peer.upload(numpy.load(path))))),
                     lambda: source),
    }


def time_call(peer, work, prepare):
    argument = prepare()
    peer.finish()
    start = time.perf_counter()
    # Kept until the clock is read, because Lua's result is not freed on the clock either.
    _result = work(argument)
    peer.finish()
    return time.perf_counter() - start


def main(library, address, count, source, target, *first_tasks):
    if importlib.util.find_spec(library.lower()) is None:
        return
    peer = {"NumPy": NumPy, "CuPy": CuPy, "PyOpenCL": PyOpenCL}[library](address)
    tasks = make_tasks(peer, int(count), source, target)
    for name in first_tasks:
        time_call(peer, *tasks[name])
    print("ready", flush=True)
    for line in sys.stdin:
        name, calls = line.split()
        print(min(time_call(peer, *tasks[name]) for _ in range(int(calls))), flush=True)


main(*sys.argv[1:])
