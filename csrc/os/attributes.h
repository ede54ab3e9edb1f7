/* The attributes of functions that compilers spell differently for Windows. */
#ifndef CLINFO_OS_ATTRIBUTES_H
#define CLINFO_OS_ATTRIBUTES_H

/* Marks the few functions that a host may call. */
#ifdef _WIN32
#define OS_EXPORT __declspec(dllexport)
#else
#define OS_EXPORT __attribute__((visibility("default")))
#endif

/* Has the arguments checked against a format of standard C. To MinGW's gcc, "printf" means Microsoft's old
 * one. */
#if defined(_WIN32) && !defined(__clang__)
#define OS_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define OS_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

#endif
