#include "os/registry.h"

#include "os/windows/api.h"

#include <initguid.h>

#include <devguid.h>
#include <devpkey.h>
#include <setupapi.h>
#include <stdio.h>
#include <string.h>

/* In characters: the longest name of a value, and more than any key, id or driver's path has. */
enum { LONGEST_NAME = 16384, LONGEST_TEXT = 2048 };

static void add_number(os_texts *texts, DWORD number) {
    char digits[16];
    snprintf(digits, sizeof digits, "%lu", number);
    os_add_text(texts, digits);
}

static bool fail_with(LSTATUS status) {
    SetLastError((DWORD)status);
    return os_fail();
}

/* The registry does not promise a string's terminator, so there is room for one more. */
typedef union value_data {
    DWORD number;
    wchar_t text[LONGEST_TEXT + 1];
} value_data;

static LSTATUS add_value(HKEY key, DWORD place, os_texts *texts) {
    wchar_t name[LONGEST_NAME];
    DWORD length = LONGEST_NAME, type, size;
    LSTATUS status = RegEnumValueW(key, place, name, &length, NULL, &type, NULL, &size);
    if (status != ERROR_SUCCESS)
        return status;
    value_data data = {.text = {0}};
    DWORD room = LONGEST_TEXT * sizeof(wchar_t);
    bool is_read = RegQueryValueExW(key, name, NULL, NULL, (BYTE *)&data, &room) == ERROR_SUCCESS;
    os_add_wide(texts, name);
    add_number(texts, type);
    add_number(texts, size);
    if (type == REG_DWORD)
        add_number(texts, data.number);
    else
        os_add_wide(texts, is_read && (type == REG_SZ || type == REG_MULTI_SZ) ? data.text : L"");
    return ERROR_SUCCESS;
}

bool os_registry_values(const char *key, os_texts *texts) {
    wchar_t path[LONGEST_TEXT];
    if (!os_widen(key, path, LONGEST_TEXT))
        return false;
    HKEY opened;
    LSTATUS status = RegOpenKeyExW(HKEY_LOCAL_MACHINE, path, 0, KEY_QUERY_VALUE | KEY_WOW64_64KEY, &opened);
    if (status != ERROR_SUCCESS)
        return status == ERROR_FILE_NOT_FOUND || fail_with(status);
    for (DWORD place = 0; status == ERROR_SUCCESS; place++)
        status = add_value(opened, place, texts);
    RegCloseKey(opened);
    return status == ERROR_NO_MORE_ITEMS || fail_with(status);
}

typedef struct device {
    HDEVINFO set;
    SP_DEVINFO_DATA data;
} device;

/* A property that the device lacks is 0, or empty. */
static value_data property_of(device *self, const DEVPROPKEY *key) {
    value_data value = {.text = {0}};
    DEVPROPTYPE type;
    SetupDiGetDevicePropertyW(self->set, &self->data, key, &type, (BYTE *)&value,
                              LONGEST_TEXT * sizeof(wchar_t), NULL, 0);
    return value;
}

static void add_setting(device *self, DWORD setting, os_texts *texts) {
    value_data value = {.text = {0}};
    SetupDiGetDeviceRegistryPropertyW(self->set, &self->data, setting, NULL, (BYTE *)&value,
                                      LONGEST_TEXT * sizeof(wchar_t), NULL);
    os_add_wide(texts, value.text);
}

static void add_device(device *self, os_texts *texts) {
    wchar_t id[LONGEST_TEXT] = {0};
    SetupDiGetDeviceInstanceIdW(self->set, &self->data, id, LONGEST_TEXT, NULL);
    os_add_wide(texts, id);
    os_add_wide(texts, property_of(self, &DEVPKEY_Device_Parent).text);
    add_setting(self, SPDRP_DEVICEDESC, texts);
    add_setting(self, SPDRP_DRIVER, texts);
    add_number(texts, property_of(self, &DEVPKEY_Device_DevNodeStatus).number);
    add_number(texts, property_of(self, &DEVPKEY_Device_ProblemCode).number);
}

bool os_present_devices(const char *class_name, os_texts *texts) {
    const GUID *class =
        strcmp(class_name, "Display") == 0 ? &GUID_DEVCLASS_DISPLAY : &GUID_DEVCLASS_SOFTWARECOMPONENT;
    device each = {SetupDiGetClassDevsW(class, NULL, NULL, DIGCF_PRESENT), {.cbSize = sizeof each.data}};
    if (each.set == INVALID_HANDLE_VALUE)
        return os_fail();
    for (DWORD place = 0; SetupDiEnumDeviceInfo(each.set, place, &each.data); place++)
        add_device(&each, texts);
    SetupDiDestroyDeviceInfoList(each.set);
    return true;
}

typedef LONG WINAPI list_packages(PCWSTR family, UINT32 *count, PWSTR *names, UINT32 *length, WCHAR *room);
typedef LONG WINAPI find_package(PCWSTR name, UINT32 *length, PWSTR folder);

/* Windows 7 has no packages, and not these functions. */
bool os_package_folder(const char *family, os_texts *texts) {
    HMODULE kernel = GetModuleHandleW(L"kernel32.dll");
    list_packages *list = (list_packages *)(void *)GetProcAddress(kernel, "GetPackagesByPackageFamily");
    find_package *find = (find_package *)(void *)GetProcAddress(kernel, "GetPackagePathByFullName");
    wchar_t wide[LONGEST_TEXT], room[LONGEST_TEXT], folder[LONGEST_TEXT], *names[16];
    if (!os_widen(family, wide, LONGEST_TEXT))
        return false;
    UINT32 count = ARRAYSIZE(names), length = LONGEST_TEXT, folder_length = LONGEST_TEXT;
    if (list != NULL && find != NULL && list(wide, &count, names, &length, room) == ERROR_SUCCESS &&
        count > 0 && find(names[0], &folder_length, folder) == ERROR_SUCCESS)
        os_add_wide(texts, folder);
    return true;
}

static bool is_elevated(void) {
    HANDLE token;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
        return false;
    struct {
        TOKEN_MANDATORY_LABEL label;
        BYTE sid[SECURITY_MAX_SID_SIZE];
    } answer;
    DWORD size;
    bool is_known = GetTokenInformation(token, TokenIntegrityLevel, &answer, sizeof answer, &size);
    CloseHandle(token);
    /* An integrity label's only subauthority is its level. */
    return is_known && *GetSidSubAuthority(answer.label.Label.Sid, 0) > SECURITY_MANDATORY_MEDIUM_RID;
}

bool os_process_standing(const char *subject, os_texts *texts) {
    (void)subject;
    const IMAGE_DOS_HEADER *program = (const IMAGE_DOS_HEADER *)GetModuleHandleW(NULL);
    const IMAGE_NT_HEADERS *header = (const IMAGE_NT_HEADERS *)((const char *)program + program->e_lfanew);
    BOOL is_wow = FALSE;
    IsWow64Process(GetCurrentProcess(), &is_wow);
    add_number(texts, header->FileHeader.Machine);
    add_number(texts, is_wow != FALSE);
    add_number(texts, is_elevated());
    return true;
}
