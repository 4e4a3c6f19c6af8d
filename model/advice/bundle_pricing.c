#include "model/advice/bundle_pricing.h"

#include "model/base/units.h"
#include "model/build/shipped.h"

/* The bytes of a file that have been counted so far, and how many of those would go. */
struct file_loss {
    int64_t size, lost;
};

/* `size`, cut down as the file would be. */
static int64_t in_proportion(int64_t size, struct file_loss loss)
{
    return loss.lost == 0 || loss.size <= 0 ? 0
           : loss.lost == loss.size
               ? size
               : (int64_t)((double)size * (double)loss.lost / (double)loss.size);
}

/* A compressed file's parts have their unpacked sizes, and its last item takes off what compression
 * saves. That item shrinks with the parts before it. So do a file's .br and .gz. */
static void spread_over_files(const struct build *build, int64_t *amounts, struct file_loss *losses)
{
    const struct shipped_file *files = build->shipped->files.at;
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        uint32_t file = shipped_file_of(build, id);
        if (file != NO_FILE && item->role == ROLE_COMPRESSION)
            amounts[id] = in_proportion(item->size, losses[file]);
        for (; file != NO_FILE; file = files[file].outer) {
            losses[file].size += item->size;
            losses[file].lost += amounts[id];
        }
    }
    for (uint32_t i = 0; i < build->file_count; i++)
        if (files[i].original != NO_FILE && losses[i].lost == 0)
            losses[i].lost = amounts[i] =
                in_proportion(build_item(build, (item_id)i)->size, losses[files[i].original]);
}

/* A site's leftovers have the same nodes as the files in use, but no new build changes them. */
static void spare_leftovers(const struct build *build, int64_t *amounts)
{
    for (item_id id = 0; id < build->items.count; id++) {
        uint32_t file = amounts[id] ? shipped_file_of(build, id) : NO_FILE;
        if (file != NO_FILE && build->shipped->files.at[file].facts & FILE_IS_UNLISTED)
            amounts[id] = 0;
    }
}

struct bundle_price bundle_price_of(const struct pricing *pricing, const struct removal *advice,
                                    int64_t *amounts)
{
    const struct build *build = pricing->build;
    int64_t *own = amounts ? NULL : memory_resize(NULL, build->items.count, sizeof *own);
    amounts = amounts ? amounts : own;
    pricing_price(pricing, advice, amounts);
    spare_leftovers(build, amounts);
    for (uint32_t i = 0; i < advice->dropped.count; i++)
        amounts[advice->dropped.at[i]] = build_item(build, advice->dropped.at[i])->size;
    struct file_loss *losses = memory_zeroed(build->shipped->files.count, sizeof *losses);
    spread_over_files(build, amounts, losses);
    struct bundle_price price = {0};
    for (uint32_t i = 0; i < build->file_count; i++) {
        price.on_disk += losses[i].lost;
        if (build->files[i].download > 0)
            price.download += in_proportion(build->files[i].download, losses[i]);
    }
    price.download = build->traits & BUILD_DOWNLOAD ? price.download : NO_VALUE;
    free(losses);
    free(own);
    return price;
}

static void add_note(struct table *table, const char *before, int64_t size, const char *after)
{
    struct text note = {0};
    text_add_string(&note, before);
    units_size(&note, size, SIGN_IF_NEGATIVE);
    text_add_string(&note, after);
    VECTOR_PUSH(table->notes, arena_take(&table->arena, &note));
}

struct table *bundle_price_table_new(const struct comparison *comparison,
                                     const struct removal *advice, const struct tree_query *query,
                                     struct error *error)
{
    struct pricing pricing = pricing_new(comparison);
    const struct build *build = pricing.build;
    int64_t *amounts = memory_resize(NULL, build->items.count, sizeof *amounts);
    struct bundle_price price = bundle_price_of(&pricing, advice, amounts);
    /* A tree with no root would give each file its whole size, whatever part of it goes. */
    struct selection gone = {.kind = KIND_TOTAL};
    text_add_string(&gone.name, "Total");
    for (item_id id = 0; id < build->items.count; id++)
        if (amounts[id])
            VECTOR_PUSH(gone.items[AFTER], id);
    const struct comparison *lost = comparison_of_sizes(pricing.comparison, amounts);
    struct table *table = tree_new(lost, query, &gone, NULL, error);
    selection_free(&gone);
    if (table) {
        pricing_describe(table, advice);
        VECTOR_PUSH(table->notes, "Bytes on disk; an estimate where only part of a file would go.");
        if (price.download != NO_VALUE && price.download != price.on_disk)
            add_note(table, "The download would lose ", price.download, ".");
        if (advice->effects & EFFECT_NO_SYMBOLS)
            add_note(table, "Outside the total, ", build->shipped->debug_size,
                     " of the program's debug files would go.");
    }
    comparison_release(lost);
    pricing_free(&pricing);
    return table;
}
