#include "loaders/code/labels.h"

#include "loaders/bytes/stream.h"
#include "loaders/dotnet/aot_symbol.h"
#include "loaders/dotnet/mstat.h"
#include "loaders/symbols/native_symbol.h"
#include "model/build/measure.h"
#include "model/build/name.h"

/* When several names have one address, the one that comes last here becomes its label. A type's
 * statics may lie wholly before their symbol, which then has the address of whatever is next. */
enum precedence { FOLDED, MAY_BE_EMPTY, ONLY_A_SYMBOL, ATTACHED, ITEM_BY_OFFSET, ITEM_BY_SYMBOL };

struct labelling {
    struct code_image *code;
    const struct build *build;
    struct map items; /* an mstat's, by their symbols */
    VECTOR(struct label) found;
    VECTOR(struct sort_entry) order;
};

static void add(struct labelling *labelling, struct label label, enum precedence precedence)
{
    VECTOR_PUSH(labelling->order, (struct sort_entry){.major = label.address,
                                                      .minor = precedence,
                                                      .value = labelling->found.count});
    VECTOR_PUSH(labelling->found, label);
}

static void add_symbol(struct labelling *labelling, const struct symbol *symbol)
{
    const struct image *image = &labelling->code->image;
    const struct region *region = &image->regions.at[symbol->region];
    struct label label = {
        .address = symbol_address(image, symbol), .symbol = symbol->name, .item = NO_ITEM};
    if (symbol->offset >= region->memory_size || symbol->name.size == 0 ||
        region_area(region) == AREA_UNWIND)
        return;
    uint64_t room = region->memory_size - symbol->offset;
    label.size = (uint32_t)(symbol->size && symbol->size < room ? symbol->size
                            : room < UINT32_MAX                 ? room
                                                                : UINT32_MAX);
    struct aot_symbol parts = labelling->items.count
                                  ? aot_split_linked(&label.symbol, image->underscored)
                                  : (struct aot_symbol){.form = AOT_COMPOUND};
    if (parts.form <= AOT_ATTACHED)
        label.item = (item_id)map_get(&labelling->items, hash_bytes(parts.subject));
    /* A funclet is part of its method. */
    if (parts.form == AOT_ATTACHED && bytes_has_prefix(label.symbol, "_fram"))
        return;
    bool is_item = label.item != NO_ITEM && parts.form != AOT_ATTACHED;
    label.symbol.size = is_item ? 0 : label.symbol.size;
    add(labelling, label,
        bytes_has_prefix(label.symbol, STATICS_PREFIX) ? MAY_BE_EMPTY
        : is_item                                      ? ITEM_BY_SYMBOL
        : label.item != NO_ITEM                        ? ATTACHED
                                                       : ONLY_A_SYMBOL);
}

static void add_item(struct labelling *labelling, item_id id, enum precedence precedence)
{
    const struct item *item = build_item(labelling->build, id);
    uint64_t offset = item->offset - labelling->code->image.load->start;
    const struct region *region =
        item->offset == NO_OFFSET ? NULL : image_region_in_file(&labelling->code->image, offset);
    if (region && region_area(region) != AREA_UNWIND)
        add(labelling,
            (struct label){.address = region->address + offset - region->offset,
                           .size = (uint32_t)item->size,
                           .item = id},
            precedence);
}

/* With no symbols, an mstat's items are where the program's tables have placed them. */
static void add_placed_items(struct labelling *labelling)
{
    for (item_id id = 0; id < labelling->code->end; id++) {
        const struct item *item = build_item(labelling->build, id);
        if (item->role == ROLE_METHOD || item->role == ROLE_TYPE || item->role == ROLE_STRING)
            add_item(labelling, id, ITEM_BY_SYMBOL);
    }
}

static void add_folded_methods(struct labelling *labelling)
{
    struct map addresses = {0};
    for (uint32_t i = 0; i < labelling->found.count; i++)
        if (labelling->order.at[i].minor == ITEM_BY_SYMBOL)
            map_add(&addresses, hash_join(0, labelling->found.at[i].item), i);
    for (item_id id = 0; id < labelling->code->end; id++) {
        const struct item *item = build_item(labelling->build, id);
        uint32_t survivor =
            item->flags & ITEM_SHARED_BODY
                ? map_get(&addresses,
                          hash_join(0, map_get(&labelling->items, hash_bytes(item_symbol(item)))))
                : MAP_NONE;
        if (survivor != MAP_NONE)
            add(labelling,
                (struct label){.address = labelling->found.at[survivor].address,
                               .size = UINT32_MAX,
                               .item = id},
                FOLDED);
    }
    map_free(&addresses);
}

static void settle(struct labelling *labelling)
{
    struct code_image *code = labelling->code;
    sort_entries(labelling->order.at, labelling->order.count);
    code->item_labels = memory_none(code->end - code->first, sizeof *code->item_labels);
    VECTOR_RESERVE(code->labels, labelling->order.count);
    for (uint32_t i = 0; i < labelling->order.count; i++) {
        struct label label = labelling->found.at[labelling->order.at[i].value];
        enum precedence precedence = labelling->order.at[i].minor;
        struct label *last = code->labels.count ? &VECTOR_LAST(code->labels) : NULL;
        if (last && last->address == label.address) {
            label.size = last->size < label.size ? last->size : label.size;
            /* An item stands for its own symbol. */
            bool replaces =
                precedence == ITEM_BY_OFFSET && labelling->order.at[i - 1].minor == ONLY_A_SYMBOL;
            label.aliases = last->aliases + !replaces;
            code->labels.count -= replaces;
        } else if (last && label.address - last->address < last->size) {
            last->size = (uint32_t)(label.address - last->address);
        }
        VECTOR_PUSH(code->labels, label);
        if ((precedence == FOLDED || precedence >= ITEM_BY_OFFSET) && label.item < code->end)
            code->item_labels[label.item - code->first] = code->labels.count - 1;
    }
}

bool labels_read(struct code_image *code, const struct image_note *note, struct build *build,
                 struct error *error)
{
    *code = (struct code_image){.first = note->first, .end = note->end};
    struct load load = note->load;
    load.build = build;
    if (!load.contents.at) {
        struct bytes whole;
        if (!stream_read_whole(load.file, build->arena, &whole, error))
            return false;
        load.contents = bytes_take(bytes_skip(whole, load.start), load.contents.size);
    }
    bool is_mstat = build->traits & BUILD_MSTAT;
    code->image = (struct image){
        .contents = load.contents, .load = &load, .names = build->arena, .wants_details = is_mstat};
    if (!image_read(&code->image, note->reader, error))
        return error_within(error, load.file->path);
    struct labelling labelling = {.code = code, .build = build};
    if (is_mstat)
        free(mstat_index_symbols(build, &labelling.items));
    for (uint32_t i = 0; i < code->image.symbols.count; i++)
        add_symbol(&labelling, &code->image.symbols.at[i]);
    for (item_id id = is_mstat ? build->native.first : code->first;
         id < (is_mstat ? build->native.first + build->native.count : code->end); id++)
        add_item(&labelling, id, ITEM_BY_OFFSET);
    if (is_mstat && build->traits & BUILD_FROM_TABLES)
        add_placed_items(&labelling);
    if (is_mstat)
        add_folded_methods(&labelling);
    settle(&labelling);
    map_free(&labelling.items);
    free(labelling.found.at);
    free(labelling.order.at);
    code->image.load = NULL;
    return !is_mstat || build->costs || error_set(error, NEEDS_SYMBOLS);
}

void labels_free(struct code_image *code)
{
    image_free(&code->image);
    free(code->labels.at);
    free(code->item_labels);
}

const struct label *labels_find(const struct code_image *code, uint64_t address)
{
    const struct label *label = code->labels.at;
    for (uint32_t count = code->labels.count; count > 1; count -= count / 2)
        label += label[count / 2].address <= address ? count / 2 : 0;
    return code->labels.count && address - label->address < label->size ? label : NULL;
}

/* A symbol with no size runs on over the traps or zeroes that align the next. */
static struct bytes without_padding(struct bytes code, enum processor processor)
{
    const struct bytes word = BYTES("\0\0\0\0");
    if (processor == PROCESSOR_X64)
        while (bytes_has_suffix(code, "\xcc\xcc") || bytes_has_suffix(code, "\x90\x90"))
            code.size--;
    while (processor == PROCESSOR_ARM64 && code.size > word.size &&
           bytes_equal(bytes_skip(code, code.size - word.size), word))
        code.size -= word.size;
    return code;
}

struct bytes labels_code_of(const struct code_image *code, const struct build *build, item_id item,
                            uint64_t *address)
{
    uint32_t index = code->item_labels[item - code->first];
    const struct label *label =
        index == UINT32_MAX ? NULL : labels_find(code, code->labels.at[index].address);
    const struct region *region = label ? image_region_at(&code->image, label->address) : NULL;
    if (!region || !region->is_code || build_item(build, item)->role == ROLE_MANAGED_DATA)
        return BYTES("");
    *address = label->address;
    struct bytes rest =
        bytes_skip(region_contents(&code->image, region), label->address - region->address);
    bool has_record = build->traits & BUILD_MSTAT && build_item(build, item)->role == ROLE_METHOD;
    item = has_record && build_item(build, item)->size == 0 && label->item != NO_ITEM ? label->item
                                                                                      : item;
    if (has_record)
        return bytes_take(rest, (size_t)item_cost(build, item, ACCOUNTING_INPUT, COST_CODE));
    return without_padding(bytes_take(rest, label->size), code->image.processor);
}

bool label_is_table(const struct label *label)
{
    static const char *const tables[] = {"*_got",        "_aotconst_*",  "aotconst_*",
                                         "_type_info_*", "_mono_inited", NULL};
    return !label || (label->item == NO_ITEM && bytes_match_any(label->symbol, tables));
}

static entity_id entity_of(const struct build *build, const struct label *label, bool is_shape)
{
    entity_id entity = build_item(build, label->item)->entity;
    return is_shape && build_entity(build, entity)->flags & ENTITY_INSTANCE
               ? build_entity(build, entity)->parent
               : entity;
}

uint64_t label_key(const struct build *build, const struct label *label, bool is_shape)
{
    if (label->item == NO_ITEM)
        return identity_of_symbol(label->symbol).key;
    uint64_t key = build_path_identity(build, entity_of(build, label, is_shape)).key;
    return label->symbol.size ? hash_join(key, hash_bytes(bytes_of(aot_split(label->symbol).what)))
                              : key;
}

void label_write(const struct code_image *code, const struct build *build,
                 const struct label *label, bool is_shape, struct text *text)
{
    struct aot_symbol parts = aot_split(label->symbol);
    if (label->item != NO_ITEM) {
        if (label->symbol.size)
            text_format(text, "%s of ", parts.what);
        name_write(build, entity_of(build, label, is_shape), NAME_SHORT, text);
    } else if (parts.form == AOT_LITERAL) {
        aot_write_literal(label->symbol, text);
    } else {
        struct arena arena = {0};
        text_add(text, native_symbol_demangle(
                           label->symbol, code->image.underscored && !(build->traits & BUILD_MSTAT),
                           &arena));
        arena_free(&arena);
    }
}
