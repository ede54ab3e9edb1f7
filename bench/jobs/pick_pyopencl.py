import pyopencl as cl

devices = [device for platform in cl.get_platforms() for device in platform.get_devices()]
fit = [d for d in devices if d.global_mem_size >= 64 << 20 and d.version.split()[1] >= "1.2"]
print(max(fit, key=lambda d: (d.type & cl.device_type.GPU, d.max_compute_units * d.max_clock_frequency)).name)
