import pyopencl as cl

context = cl.create_some_context(interactive=False)
root = cl.Program(context, """
  kernel void root(global float *y) {
    y[get_global_id(0)] = sqrt((float)get_global_id(0));
  }""").build().root
queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
y = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, 4 * 256)
most = root.get_work_group_info(cl.kernel_work_group_info.WORK_GROUP_SIZE, queue.device)
runs = {size: [root(queue, (256,), (size,), y) for _ in range(5)] for size in range(1, most + 1) if 256 % size == 0}
queue.finish()
sweep = {size: min(event.profile.end - event.profile.start for event in events) for size, events in runs.items()}
print(sweep)
print("the fastest local size is", min(sweep, key=sweep.get))
