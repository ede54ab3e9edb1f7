/* Scans of a monoid's states across a work-group. A warp is 32 neighbouring work-items. With PTX they
 * exchange registers; the portable twin goes through local memory, so the whole group must call it. */
#define WARP_SIZE (GROUP < 32 ? GROUP : 32)
#define WARPS (GROUP / WARP_SIZE)
#define WARP (ITEM / WARP_SIZE)
#define LANE (ITEM % WARP_SIZE)

#define WORDS ((sizeof(state) + 3) / 4)

typedef union {
    uint words[WORDS];
    state value;
} state_words;

typedef struct {
    state warps[WARPS];
#if !PTX
    state items[GROUP];
#endif
    uint tile, nearest, stamp; /* see prefix.cl */
} workspace;

INLINE void group_sync(void) {
#if GROUP > 1
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

/* The `value` that another lane of the warp has. */
INLINE state shuffle_from(uint lane, state value, local workspace *space) {
#if PTX
    state_words own = {{0}};
    own.value = value;
#pragma unroll
    for (int k = 0; k < WORDS; k++)
        __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(own.words[k]) : "r"(lane));
    return own.value;
#else
    space->items[ITEM] = value;
    group_sync();
    value = space->items[ITEM - LANE + lane % WARP_SIZE];
    group_sync();
    return value;
#endif
}

/* The state of the lanes before this one, and in `total` of all the warp's. */
INLINE state warp_scan(state value, state neutral, state *total, local workspace *space) {
#if PTX
#pragma unroll
#endif
    for (uint reach = 1; reach < WARP_SIZE; reach *= 2) {
        state before = shuffle_from(LANE - reach, value, space);
        if (LANE >= reach)
            value = combine(before, value);
    }
    *total = shuffle_from(WARP_SIZE - 1, value, space);
    value = shuffle_from(LANE - 1, value, space);
    return LANE > 0 ? value : neutral;
}

/* The state of the warps before this one, and in `total` of the whole group. */
INLINE state scan_warps(state of_warp, state neutral, state *total, local workspace *space) {
    if (LANE == 0)
        space->warps[WARP] = of_warp;
    group_sync();
    state before = neutral;
    *total = space->warps[0];
#pragma unroll
    for (uint warp = 1; warp < WARPS; warp++) {
        if (warp == WARP)
            before = *total;
        *total = combine(*total, space->warps[warp]);
    }
    group_sync();
    return before;
}

/* The state of the work-items before this one, and in `total` of all. */
INLINE state group_scan(state value, state neutral, state *total, local workspace *space) {
#if GROUP == 1
    *total = value;
    return neutral;
#else
    state of_warp, in_warp = warp_scan(value, neutral, &of_warp, space);
    return combine(scan_warps(of_warp, neutral, total, space), in_warp);
#endif
}

/* Tiles are numbered in the order in which their groups start. So whatever tile a group waits for is already
 * running, and waits only for earlier ones. */
#if ONE_PASS
INLINE uint take_ticket(global void *counter, local workspace *space) {
    if (ITEM == 0)
        space->tile = atomic_inc((global uint *)counter);
    group_sync();
    return space->tile;
}
#endif

/* One word that groups pass to each other while they run. It carries its own flag, so it needs no fence. */
#if PTX
#define PEEK(type, place) (*(volatile global type *)(place))
#define POST(type, place, word) (*(volatile global type *)(place) = (word))
#elif ONE_PASS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#define PEEK(type, place) atom_add((global type *)(place), (type)0)
#define POST(type, place, word) atom_xchg((global type *)(place), (type)(word))
#endif
