#include "loaders/code/code_layer.h"

#include "loaders/code/disassembly.h"

struct code {
    struct code_reader reader;
    VECTOR(struct code_image) images;
};

static void release(void *held)
{
    struct code *code = held;
    for (uint32_t i = 0; i < code->images.count; i++)
        labels_free(&code->images.at[i]);
    free(code->images.at);
}

static const struct code_image *image_of(const struct build *build, item_id item)
{
    const struct code *code = (const struct code *)build->code;
    for (uint32_t i = 0; i < code->images.count; i++)
        if (item >= code->images.at[i].first && item < code->images.at[i].end)
            return &code->images.at[i];
    return NULL;
}

static uint32_t size_of(const struct build *build, item_id item)
{
    const struct code_image *image = image_of(build, item);
    uint64_t address = 0;
    return image ? (uint32_t)labels_code_of(image, build, item, &address).size : 0;
}

static void read_item(const struct build *build, item_id item, enum wording wording,
                      struct listing *listing)
{
    const struct code_image *image = image_of(build, item);
    listing->all.count = listing->aliases.count = 0;
    listing->text.size = 0;
    listing->bytes = image ? labels_code_of(image, build, item, &listing->address) : BYTES("");
    if (image)
        disassembly_fill(image, build, item, wording, listing);
}

static const char *what_is_needed(const struct build *build)
{
    if (build->binary_problem)
        return build->binary_problem;
    if (build->traits & BUILD_MSTAT && !build->binary_size)
        return "it needs the executable and its symbols; put them beside the mstat, or give "
               "--binary";
    return build->traits & BUILD_STRIPPED && build->platform.processor
               ? NEEDS_SYMBOLS
               : "it needs a Native AOT program, or an ELF or Mach-O binary with its symbols, for "
                 "x64 or arm64";
}

void code_add(struct build *build)
{
    struct code *code =
        arena_hold(build->arena, release, arena_zeroed(build->arena, 1, sizeof *code));
    code->reader = (struct code_reader){.size = size_of, .read = read_item};
    build->code = &code->reader;
    struct error problem = {{0}};
    for (const struct image_note *note = build->origin->images; note; note = note->next) {
        struct code_image image;
        if (labels_read(&image, note, build, &problem))
            VECTOR_PUSH(code->images, image);
        else
            labels_free(&image);
    }
    if (code->images.count && build->traits & BUILD_FROM_TABLES)
        code->reader.note = "With no symbols, only methods, types and literals have names, so a "
                            "change in other targets does not show.";
    if (problem.message[0] || code->images.count == 0 || build->traits & BUILD_STRIPPED)
        code->reader.problem =
            arena_format(build->arena, "%s has no machine code to show: %s", build->name,
                         problem.message[0] ? problem.message : what_is_needed(build));
}
