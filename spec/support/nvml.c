/* A stand-in for NVIDIA's libnvidia-ml. FAKE_NVML_CARDS holds "KEY=FILE" words: a UUID or a PCI address, and
 * the file with that card's free bytes, or with an error's number negated. FAKE_NVML_START is the status of
 * starting. It says when it is loaded, and aborts unless starts and stops are paired around every call. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INVALID_ARGUMENT = 2, NOT_FOUND = 6 };

typedef struct memory_info {
    unsigned long long total, free, used;
} memory_info;

static int starts;

static void insist(int condition) {
    if (!condition)
        abort();
}

__attribute__((constructor)) static void announce(void) {
    fputs("NVML loaded\n", stderr);
}

__attribute__((destructor)) static void check_stopped(void) {
    insist(starts == 0);
}

int nvmlInit_v2(void) {
    const char *status = getenv("FAKE_NVML_START");
    starts += status == NULL;
    return status == NULL ? 0 : (int)strtol(status, NULL, 10);
}

int nvmlShutdown(void) {
    insist(starts-- > 0);
    return 0;
}

static int find(const char *key, const char **card) {
    insist(starts > 0);
    char word[128];
    snprintf(word, sizeof word, "%s=", key);
    const char *cards = getenv("FAKE_NVML_CARDS");
    const char *found = cards != NULL ? strstr(cards, word) : NULL;
    if (found == NULL)
        return NOT_FOUND;
    *card = found + strlen(word);
    return 0;
}

int nvmlDeviceGetHandleByUUID(const char *uuid, const char **card) {
    return strncmp(uuid, "GPU-", 4) == 0 || strncmp(uuid, "MIG-", 4) == 0 ? find(uuid, card)
                                                                          : INVALID_ARGUMENT;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char *address, const char **card) {
    return strchr(address, ':') != NULL ? find(address, card) : INVALID_ARGUMENT;
}

int nvmlDeviceGetMemoryInfo(const char *card, memory_info *memory) {
    insist(starts > 0);
    char path[1024], text[32] = "";
    snprintf(path, sizeof path, "%.*s", (int)strcspn(card, " "), card);
    FILE *file = fopen(path, "r");
    insist(file != NULL && fgets(text, sizeof text, file) != NULL);
    fclose(file);
    long long bytes = strtoll(text, NULL, 10);
    if (bytes < 0)
        return (int)-bytes;
    *memory = (memory_info){.total = 3ULL * bytes, .free = bytes, .used = 2ULL * bytes};
    return 0;
}
