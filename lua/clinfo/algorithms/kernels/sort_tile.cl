/* Sorting one tile by one digit in local memory, so that keys with the same digit are written side by side.
 * Each work-item holds ROUNDS keys, and the first DIGITS work-items also look after a digit each. */
#define TILE (GROUP * ROUNDS)
#define KEY_START(round) ((WARP * ROUNDS + (round)) * WARP_SIZE + LANE)

typedef struct {
    union {
        T keys[TILE];
#ifdef VALUE
        VALUE values[TILE];
#endif
    } staged;
    uint slots[WARPS][DIGITS]; /* first a warp's count of each digit, then where its next such key goes */
#if !BALLOTS
    uint lanes[WARPS][DIGITS];
#endif
    TOTAL shifts[DIGITS]; /* from a key's slot to its offset in the result */
} sorter;

INLINE void warp_sync(void) {
#if PTX
    __asm__ volatile("bar.warp.sync -1;" ::: "memory");
#else
    group_sync();
#endif
}

/* The lanes of the warp that have the same digit, as bits. */
INLINE uint peers_of(uint digit, local sorter *room) {
#if BALLOTS
    uint peers = ~0u;
#pragma unroll
    for (uint bit = 1; bit < DIGITS; bit *= 2) {
        uint alike;
        __asm__ volatile("{ .reg .pred set; setp.ne.u32 set, %1, 0; vote.sync.ballot.b32 %0, set, -1;"
                         " @!set not.b32 %0, %0; }"
                         : "=r"(alike)
                         : "r"(digit & bit));
        peers &= alike;
    }
    return peers;
#else
    atomic_or(&room->lanes[WARP][digit], 1u << LANE);
    warp_sync();
    return room->lanes[WARP][digit];
#endif
}

/* The slot of a key with this digit. Lanes go in order, which keeps the sort stable. */
INLINE uint take_slot(uint digit, local sorter *room) {
    uint peers = peers_of(digit, room), earlier = peers & ((1u << LANE) - 1), slot = room->slots[WARP][digit];
    warp_sync();
    if (earlier == 0) {
        room->slots[WARP][digit] = slot + popcount(peers);
#if !BALLOTS
        room->lanes[WARP][digit] = 0;
#endif
    }
    warp_sync();
    return slot + popcount(earlier);
}

/* Fills a tile that has only `size` keys with ones that sort last. */
INLINE void read_keys(T *own, global const T *keys, uint size, T flip) {
    keys += KEY_START(0);
    if (size == TILE) {
#pragma unroll
        for (int round = 0; round < ROUNDS; round++)
            own[round] = keys[round * WARP_SIZE];
        return;
    }
#pragma unroll
    for (int round = 0; round < ROUNDS; round++)
        own[round] = KEY_START(round) < size ? keys[round * WARP_SIZE] : last_key(flip);
}

/* Returns how many of the tile's keys have this work-item's digit. */
INLINE uint count_keys(const T *own, T flip, uint pass, local sorter *room) {
#pragma unroll
    for (uint k = 0; k < DIGITS / WARP_SIZE; k++) {
        room->slots[WARP][k * WARP_SIZE + LANE] = 0;
#if !BALLOTS
        room->lanes[WARP][k * WARP_SIZE + LANE] = 0;
#endif
    }
    warp_sync();
#pragma unroll
    for (int round = 0; round < ROUNDS; round++)
        atomic_inc(&room->slots[WARP][digit_of(own[round], flip, pass)]);
    group_sync();
    uint with_digit = 0;
#pragma unroll
    for (uint warp = 0; warp < WARPS; warp++)
        with_digit += ITEM < DIGITS ? room->slots[warp][ITEM] : 0;
    return with_digit;
}

/* Sorts the keys into `staged`, and notes their `slots`. Returns the first slot of this work-item's digit. */
INLINE uint stage_keys(const T *own, uint *slots, uint with_digit, T flip, uint pass, local sorter *room,
                       local workspace *space) {
    state total;
    uint start = group_scan(with_digit, 0, &total, space);
    if (ITEM < DIGITS) {
#pragma unroll
        for (uint warp = 0, next = start; warp < WARPS; warp++) {
            uint of_warp = room->slots[warp][ITEM];
            room->slots[warp][ITEM] = next;
            next += of_warp;
        }
    }
    group_sync();
#if PTX
#pragma unroll
#endif
    for (int round = 0; round < ROUNDS; round++) {
        slots[round] = take_slot(digit_of(own[round], flip, pass), room);
        room->staged.keys[slots[round]] = own[round];
    }
    return start;
}

/* Writes the staged keys, and moves the tile's values, which start at `first`, in the same way. */
INLINE void write_tile(const uint *slots, ulong first, uint size, T flip, uint pass, local sorter *room,
                       MOVE_PARAMETERS) {
    TOTAL places[ROUNDS];
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        uint slot = round * GROUP + ITEM;
        T key = room->staged.keys[slot];
        places[round] = room->shifts[digit_of(key, flip, pass)] + slot;
        if (slot < size)
            ((global T *)sorted)[places[round]] = key;
    }
#ifdef VALUE
    group_sync();
#pragma unroll
    for (int round = 0; round < ROUNDS; round++)
        if (KEY_START(round) < size)
            room->staged.values[slots[round]] = ((global const VALUE *)values)[first + KEY_START(round)];
    group_sync();
#pragma unroll
    for (int round = 0; round < ROUNDS; round++)
        if (round * GROUP + ITEM < size)
            ((global VALUE *)moved)[places[round]] = room->staged.values[round * GROUP + ITEM];
#endif
}
