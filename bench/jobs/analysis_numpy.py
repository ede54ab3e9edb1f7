import sys
import numpy as np

x = np.load(sys.argv[1])
mean, variance, low, high = x.mean(), x.var(), x.min(), x.max()
counts, _ = np.histogram(x, 256, (low, high))
large = np.sort(x[x > mean])
print(mean, variance, low, high, large[(len(large) - 1) // 2 : len(large) // 2 + 1].mean(), *counts)
np.save(sys.argv[2], large.cumsum())
