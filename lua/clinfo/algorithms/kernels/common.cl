/* What every program starts with. The generator has defined the path (paths.lua) and:
 *   GROUP   the work-items of a group; 1 on a CPU
 *   RUN     the neighbouring elements that a work-item loads or stores as one vector
 *   ROUNDS  the runs that it holds at once
 * Types are macros, so that drivers report the real type of each kernel parameter. */
#define INLINE static inline __attribute__((always_inline))
#define ITEM ((uint)get_local_id(0))

#if GROUP == 1
/* The hint says that the kernel has vectors already. Without it Intel's compiler for CPUs widens them across
 * work-items, which can take most of a minute. */
#define GROUPED __attribute__((reqd_work_group_size(1, 1, 1), vec_type_hint(float4)))
#else
#define GROUPED __attribute__((reqd_work_group_size(GROUP, 1, 1)))
#endif

#define JOIN_NOW(left, right) left##right
#define JOIN(left, right) JOIN_NOW(left, right)
#define VECTOR(type) JOIN(type, RUN)
#define CONVERT_RUN(type) JOIN(convert_, VECTOR(type))

/* clang-format off */
#define RUN_OF(type) union { VECTOR(type) whole; type at[RUN]; }
/* clang-format on */

/* Buffers start at multiples of 128 bytes, so a run is aligned if `first` is a multiple of RUN. */
#define RUN_AT(type, buffer, first) (*(global VECTOR(type) *)((global type *)(buffer) + (first)))

/* Asks a CPU for memory before it is needed. OpenCL's own `prefetch` gains nothing on PoCL or Intel's
 * runtime. PoCL has Clang's, and names the processor. */
#if defined(__x86_64__) || defined(__i386__) || defined(__aarch64__)
#define PREFETCH(pointer, bytes) __builtin_prefetch((global const char *)(pointer) + (bytes))
#else
#define PREFETCH(pointer, bytes)
#endif
#define READ_AHEAD 4096

/* A half is stored as a ushort and computed with as a float, which needs no extension. */
#define AS_IS(value) (value)

INLINE float from_half(ushort bits) {
    return vload_half(0, (const half *)&bits);
}

INLINE ushort to_half(float value) {
    ushort bits;
    vstore_half(value, 0, (half *)&bits);
    return bits;
}
