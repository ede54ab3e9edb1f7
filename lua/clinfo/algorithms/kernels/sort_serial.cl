/* A radix sort's pass on a CPU: each group is one work-item with a stretch of STEPS keys. */
kernel GROUPED void count_digits(PASS_PARAMETERS) {
    uint tallies[DIGITS] = {0};
    ulong first = (ulong)get_group_id(0) * STEPS, end = min(first + STEPS, count);
    for (ulong i = first; i < end; i++)
        tallies[digit_of(KEYS[i], flip, pass)]++;
    for (uint digit = 0; digit < DIGITS; digit++)
        GROUP_LINK(digit) = tallies[digit];
}

kernel GROUPED void scatter(PASS_PARAMETERS, MOVE_PARAMETERS) {
    TOTAL places[DIGITS];
    ulong first = (ulong)get_group_id(0) * STEPS, end = min(first + STEPS, count);
    for (uint digit = 0; digit < DIGITS; digit++)
        places[digit] = GROUP_LINK(digit);
    for (ulong i = first; i < end; i++) {
        T key = KEYS[i];
        TOTAL place = places[digit_of(key, flip, pass)]++;
        ((global T *)sorted)[place] = key;
#ifdef VALUE
        ((global VALUE *)moved)[place] = ((global const VALUE *)values)[i];
#endif
    }
}
