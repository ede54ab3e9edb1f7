/* Lets the group that ends last finish the job, which saves a command. No group waits. `ended` starts as
 * zero, and is left so. */
#if ONE_PASS
INLINE void device_fence(void) {
#if PTX
    __asm__ volatile("membar.gl;" ::: "memory");
#else
    mem_fence(CLK_GLOBAL_MEM_FENCE);
#endif
}

/* If it is, the group sees all that the others wrote before they asked. */
INLINE bool is_last_group(global void *ended, local uint *answer) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (ITEM == 0) {
        device_fence();
        *answer = atomic_inc((global uint *)ended) == get_num_groups(0) - 1;
        if (*answer) {
            atomic_xchg((global uint *)ended, 0);
            device_fence();
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    return *answer;
}
#endif
