/* Starting a program that does not outlive this process. */
#include "os/windows/spawn.h"

#include <stdlib.h>

#include "os/windows/command.h"

static HANDLE make_group(bool is_worker) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
        (is_worker ? JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION : JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK);
    HANDLE group = CreateJobObjectW(NULL, NULL);
    if (group != NULL)
        SetInformationJobObject(group, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return group;
}

static HANDLE copy_to_inherit(HANDLE stream) {
    HANDLE self = GetCurrentProcess(), copy;
    bool is_copied = stream != NULL && stream != INVALID_HANDLE_VALUE &&
                     DuplicateHandle(self, stream, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return is_copied ? copy : NULL;
}

static bool create(os_command *command, const HANDLE streams[OS_STREAMS], DWORD flags,
                   PROCESS_INFORMATION *made) {
    STARTUPINFOEXW start = {.StartupInfo = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES}};
    HANDLE *places[] = {&start.StartupInfo.hStdInput, &start.StartupInfo.hStdOutput,
                        &start.StartupInfo.hStdError};
    HANDLE inherited[OS_STREAMS];
    size_t count = 0;
    for (int i = 0; i < OS_STREAMS; i++)
        if ((*places[i] = copy_to_inherit(streams[i])) != NULL)
            inherited[count++] = *places[i];
    void *room[32];
    SIZE_T size = sizeof room;
    start.lpAttributeList = (void *)room;
    bool is_made = InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size) || os_fail();
    if (is_made) {
        if (count > 0)
            UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited,
                                      count * sizeof *inherited, NULL, NULL);
        is_made =
            CreateProcessW(command->program, command->line, NULL, NULL, count > 0,
                           flags | EXTENDED_STARTUPINFO_PRESENT, NULL, NULL, &start.StartupInfo, made) ||
            os_fail();
        DeleteProcThreadAttributeList(start.lpAttributeList);
    }
    while (count > 0)
        CloseHandle(inherited[--count]);
    return is_made;
}

/* The worker of a program that has no console must not bring one up. */
static DWORD flags_of_worker(void) {
    return CREATE_NEW_PROCESS_GROUP | (GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0);
}

/* It joins the group before it runs, so that nothing it starts can miss that. */
bool os_spawn(os_spawned *spawned, char *const words[], const HANDLE streams[OS_STREAMS], bool is_worker) {
    os_command command;
    PROCESS_INFORMATION made;
    DWORD flags = CREATE_SUSPENDED | (is_worker ? flags_of_worker() : 0);
    if (!os_prepare_command(&command, words) || !create(&command, streams, flags, &made))
        return false;
    HANDLE group = make_group(is_worker);
    bool has_joined = (group != NULL && AssignProcessToJobObject(group, made.hProcess)) || os_fail();
    if (has_joined) {
        ResumeThread(made.hThread);
        *spawned = (os_spawned){made.hProcess, group};
    } else {
        TerminateProcess(made.hProcess, EXIT_FAILURE);
        CloseHandle(made.hProcess);
        os_close(group);
    }
    CloseHandle(made.hThread);
    return has_joined;
}
