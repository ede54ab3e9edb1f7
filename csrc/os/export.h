/* Marks the few functions that a host may call. */
#ifndef CLINFO_OS_EXPORT_H
#define CLINFO_OS_EXPORT_H

#ifdef _WIN32
#define OS_EXPORT __declspec(dllexport)
#else
#define OS_EXPORT __attribute__((visibility("default")))
#endif

#endif
