import sys
import cupy as cp

x = cp.load(sys.argv[1])
mean, variance, low, high = x.mean(), x.var(), x.min(), x.max()
counts, _ = cp.histogram(x, 256, (float(low), float(high)))
large = cp.sort(x[x > mean])
print(mean, variance, low, high, large[(len(large) - 1) // 2 : len(large) // 2 + 1].mean(), *counts.get())
cp.save(sys.argv[2], large.cumsum())
