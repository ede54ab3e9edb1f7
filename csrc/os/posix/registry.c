#include "os/registry.h"

static bool add_nothing(const char *subject, os_texts *texts) {
    (void)subject;
    (void)texts;
    return true;
}

bool os_registry_values(const char *key, os_texts *texts) {
    return add_nothing(key, texts);
}

bool os_present_devices(const char *class_name, os_texts *texts) {
    return add_nothing(class_name, texts);
}

bool os_package_folder(const char *family, os_texts *texts) {
    return add_nothing(family, texts);
}

bool os_process_standing(const char *subject, os_texts *texts) {
    return add_nothing(subject, texts);
}
