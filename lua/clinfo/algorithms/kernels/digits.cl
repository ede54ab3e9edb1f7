/* A radix sort's view of keys: T is the unsigned integer with their bits, and each pass sorts by one byte. */
#define DIGITS 256
#define PASSES ((uint)sizeof(T))
#define SIGN ((T)((T)1 << (8 * PASSES - 1)))

/* An unsigned number that is in the wanted order. `flip` has the bits to invert first. */
INLINE T rank_of(T key, T flip) {
#ifdef INFINITY_BITS
    /* Both zeros are equal, and so are all NaNs, which come last. */
    T size = key & (T)~SIGN, rank = (key ^ flip) & SIGN ? SIGN - size : SIGN + size;
    return size > INFINITY_BITS ? (T) ~(T)0 : rank;
#else
    return key ^ flip;
#endif
}

/* A key that no other comes after. */
INLINE T last_key(T flip) {
#ifdef INFINITY_BITS
    return ~(T)0;
#else
    return ~flip;
#endif
}

INLINE uint digit_of(T key, T flip, uint pass) {
    return (uint)(rank_of(key, flip) >> 8 * pass) % DIGITS;
}

/* One pass, from `keys` to `sorted`. Without values those two pointers are null. Unless the sort is ONE_PASS,
 * `links` has for each digit a row with a place for each group: count_digits puts the group's count there,
 * and a scan turns that into the offset of the group's first key with the digit. */
#define PASS_PARAMETERS global TOTAL *links, ulong count, uint pass, T flip, global const void *keys
#define MOVE_PARAMETERS global void *sorted, global const void *values, global void *moved
#define GROUP_LINK(digit) links[(digit)*get_num_groups(0) + get_group_id(0)]
#define KEYS ((global const T *)keys)
