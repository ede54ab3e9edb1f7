/* Who may use a file. */
#include "os/windows/access.h"

#include <aclapi.h>
#include <sddl.h>

typedef union user {
    TOKEN_USER token;
    char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
} user;

static bool find_user(user *self) {
    HANDLE token;
    DWORD size;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
        return false;
    bool is_found = GetTokenInformation(token, TokenUser, self, sizeof *self, &size);
    CloseHandle(token);
    return is_found;
}

PSECURITY_DESCRIPTOR os_private_access(void) {
    user self;
    char *id, rules[256];
    if (!find_user(&self) || !ConvertSidToStringSidA(self.token.User.Sid, &id))
        return NULL;
    snprintf(rules, sizeof rules, "D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;%s)", id);
    LocalFree(id);
    PSECURITY_DESCRIPTOR access;
    return ConvertStringSecurityDescriptorToSecurityDescriptorA(rules, SDDL_REVISION_1, &access, NULL)
               ? access
               : NULL;
}

PSECURITY_DESCRIPTOR os_access_of(const wchar_t *path) {
    PSECURITY_DESCRIPTOR access;
    DWORD error = GetNamedSecurityInfoW(path, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, NULL,
                                        NULL, &access);
    return error == ERROR_SUCCESS ? access : NULL;
}

/* The system and the administrators can write any file anyway, and own those of an elevated process. */
static bool is_trusted(PSID id, const user *self) {
    return id != NULL && (EqualSid(id, self->token.User.Sid) || IsWellKnownSid(id, WinLocalSystemSid) ||
                          IsWellKnownSid(id, WinBuiltinAdministratorsSid));
}

static bool lets_others_write(ACL *rules, const user *self) {
    const DWORD writing =
        FILE_WRITE_DATA | FILE_APPEND_DATA | WRITE_DAC | WRITE_OWNER | GENERIC_WRITE | GENERIC_ALL;
    ACCESS_ALLOWED_ACE *rule;
    for (DWORD i = 0; GetAce(rules, i, (void **)&rule); i++)
        if (rule->Header.AceType == ACCESS_ALLOWED_ACE_TYPE && (rule->Mask & writing) != 0 &&
            !is_trusted(&rule->SidStart, self))
            return true;
    return false;
}

bool os_is_own_file(FILE *file) {
    user self;
    PSID owner;
    ACL *rules;
    PSECURITY_DESCRIPTOR access;
    SECURITY_INFORMATION parts = OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION;
    if (!find_user(&self) || GetSecurityInfo(os_handle_of(file), SE_FILE_OBJECT, parts, &owner, NULL, &rules,
                                             NULL, &access) != ERROR_SUCCESS)
        return false;
    bool is_own = is_trusted(owner, &self) && rules != NULL && !lets_others_write(rules, &self);
    LocalFree(access);
    return is_own;
}
