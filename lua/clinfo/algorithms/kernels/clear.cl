/* NVIDIA's driver takes three times as long to enqueue a fill as a launch. */
kernel GROUPED void clear(global void *words, ulong count) {
    if (get_global_id(0) < count)
        ((global uint *)words)[get_global_id(0)] = 0;
}
