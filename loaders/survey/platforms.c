/* Which system each native binary is for, and which platform the program's own executable is. */
#include "loaders/bytes/cursor.h"
#include "loaders/bytes/stream.h"
#include "loaders/input/load.h"
#include "loaders/survey/surveying.h"

/* The parts of a runtime identifier. Each is NULL where the header does not say. */
struct native_target {
    const char *system, *processor;
    bool is_musl;
};

static const struct {
    const char *name;
    uint32_t elf, pe, macho;
} processors[] = {
    {"x64", 62, 0x8664, 0x1000007},
    {"arm64", 183, 0xaa64, 0x100000c},
    {"x86", 3, 0x14c, 7},
    {"arm", 40, 0x1c4, 12},
};

static uint32_t number_at(struct bytes head, uint64_t offset, unsigned size)
{
    struct cursor cursor = cursor_at(head, offset);
    return (uint32_t)cursor_number(&cursor, size);
}

static struct native_target target_of(const struct file *file)
{
    enum { ELF_MACHINE = 18, MACHO_PROCESSOR = 4, PE_POINTER = 0x3c };
    char buffer[HEAD_SIZE];
    struct bytes head;
    struct error ignored;
    if (!file || file->link || !stream_head(file, buffer, sizeof buffer, &head, &ignored))
        return (struct native_target){0};
    uint64_t pe = number_at(head, PE_POINTER, 4);
    bool is_elf = bytes_has_prefix(head, "\177ELF");
    bool is_pe = bytes_has_prefix(head, "MZ") && bytes_has_prefix(bytes_skip(head, pe), "PE");
    bool is_macho = bytes_has_prefix(head, "\xcf\xfa\xed\xfe");
    bool is_universal = bytes_has_prefix(head, "\xca\xfe\xba\xbe");
    struct native_target target = {.system = is_elf                     ? "linux"
                                             : is_pe                    ? "win"
                                             : is_macho || is_universal ? "osx"
                                                                        : NULL,
                                   .is_musl = is_elf && bytes_contain(head, "/ld-musl-")};
    for (size_t i = 0; i < COUNT_OF(processors); i++)
        if ((is_elf && number_at(head, ELF_MACHINE, 2) == processors[i].elf) ||
            (is_pe && number_at(head, pe + 4, 2) == processors[i].pe) ||
            (is_macho && number_at(head, MACHO_PROCESSOR, 4) == processors[i].macho))
            target.processor = processors[i].name;
    return target;
}

/* The program that has `settings`, its .runtimeconfig.json: the file that holds that, or the one
 * beside it with its name. */
static const struct file *executable_of(struct surveying *surveying,
                                        const struct shipped_file *settings)
{
    struct bytes stem = settings->path;
    bytes_strip_suffix(&stem, ".runtimeconfig.json");
    uint32_t index = settings->outer;
    for (const char *const *ending = (const char *const[]){"", ".exe", NULL};
         *ending && index == NO_FILE; ending++)
        index = map_get(&surveying->paths,
                        hash_bytes(bytes_of(arena_format(&surveying->arena, "%.*s%s",
                                                         BYTES_PRINT(stem), *ending))));
    return index == NO_FILE ? surveying->build->origin->one_binary : surveying->sources[index].file;
}

static bool is_program_settings(const struct shipped_file *file)
{
    return bytes_has_suffix(file->path, ".runtimeconfig.json");
}

static struct bytes folder_of_program(const struct shipped *shipped,
                                      const struct shipped_file *settings)
{
    return file_parent(settings->outer == NO_FILE ? settings->path
                                                  : shipped->files.at[settings->outer].path);
}

static void find_program(struct surveying *surveying)
{
    struct shipped *shipped = surveying->shipped;
    const struct shipped_file *outermost = NULL;
    for (uint32_t i = 0; i < shipped->files.count; i++) {
        const struct shipped_file *file = &shipped->files.at[i];
        if (is_program_settings(file) &&
            (!outermost || folder_of_program(shipped, file).size < shipped->app_folder.size)) {
            outermost = file;
            shipped->app_folder = folder_of_program(shipped, file);
        }
    }
    if (!outermost)
        return;
    for (uint32_t i = 0; i < shipped->files.count; i++) {
        const struct shipped_file *file = &shipped->files.at[i];
        shipped->app_count +=
            file == outermost ||
            (is_program_settings(file) && !bytes_has_prefix_bytes(file->path, shipped->app_folder));
    }
    struct native_target target = target_of(executable_of(surveying, outermost));
    if (target.processor)
        shipped->platform = bytes_of(arena_format(surveying->build->arena, "%s%s-%s", target.system,
                                                  target.is_musl ? "-musl" : "", target.processor));
}

void platforms_find(struct surveying *surveying)
{
    static const char *const binaries[] = {"*.dll", "*.exe", "*.so", "*.dylib", NULL};
    for (uint32_t i = 0; i < surveying->shipped->files.count; i++) {
        struct shipped_file *file = &surveying->shipped->files.at[i];
        /* A ReadyToRun composite has Windows's format on every system. */
        if (!surveying->sources[i].metadata && bytes_match_any(file->path, binaries) &&
            !bytes_has_suffix(file->path, ".r2r.dll") &&
            !bytes_has_suffix(file->path, "-composite.dll"))
            file->system = target_of(surveying->sources[i].file).system;
    }
    find_program(surveying);
}
