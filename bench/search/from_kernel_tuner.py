"""Prints a cache file of Kernel Tuner as a space for replay.lua: from_kernel_tuner.py FILE.json.gz > FILE.csv"""
import gzip
import json
import sys

# Older files give a variant that failed a huge time, and newer ones a text.
LONGEST_TIME = 1e10

with gzip.open(sys.argv[1]) as file:
    measured = json.load(file)
rows = measured["cache"].values()
names = [name for name in measured["tune_params_keys"] if len({str(row[name]) for row in rows}) > 1]
print(*names, "time", sep=",")
for row in rows:
    works = isinstance(row.get("time"), float) and row["time"] < LONGEST_TIME
    print(*(row[name] for name in names), row["time"] if works else "", sep=",")
