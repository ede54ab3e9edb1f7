/* A radix sort's pass on a CPU: each group is one work-item with a stretch of STEPS keys. */

/* A processor does not foresee writes to 256 places at once, and they also keep it from foreseeing the
 * reads. */
#define WRITE_AHEAD 32

kernel GROUPED void count_digits(PASS_PARAMETERS) {
    uint tallies[DIGITS] = {0};
    ulong first = (ulong)get_group_id(0) * STEPS, end = min(first + STEPS, count);
#pragma unroll 8
    for (ulong i = first; i < end; i++) {
        PREFETCH(KEYS + i, READ_AHEAD);
        tallies[digit_of(KEYS[i], flip, pass)]++;
    }
    for (uint digit = 0; digit < DIGITS; digit++)
        GROUP_LINK(digit) = tallies[digit];
}

#define MOVE(type, from, to)                                                                                 \
    PREFETCH((global const type *)(from) + i, READ_AHEAD);                                                   \
    PREFETCH((global type *)(to) + place, WRITE_AHEAD);                                                      \
    ((global type *)(to))[place] = ((global const type *)(from))[i]

kernel GROUPED void scatter(PASS_PARAMETERS, MOVE_PARAMETERS) {
    TOTAL places[DIGITS];
    ulong first = (ulong)get_group_id(0) * STEPS, end = min(first + STEPS, count);
    for (uint digit = 0; digit < DIGITS; digit++)
        places[digit] = GROUP_LINK(digit);
#pragma unroll 8
    for (ulong i = first; i < end; i++) {
        TOTAL place = places[digit_of(KEYS[i], flip, pass)]++;
        MOVE(T, keys, sorted);
#ifdef VALUE
        MOVE(VALUE, values, moved);
#endif
    }
}
