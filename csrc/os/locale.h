/* The C locale for a moment, on the calling thread alone. The process's locale is the host's, and stays. */
#ifndef CLINFO_OS_LOCALE_H
#define CLINFO_OS_LOCALE_H

/* Returns the thread's locale until now, for os_leave_c_locale. Nothing may raise between the two. */
void *os_enter_c_locale(void);
void os_leave_c_locale(void *previous);

/* As strerror, but never translated. It leaves errno as it is. */
const char *os_error_text(int error);

#endif
