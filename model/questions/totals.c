#include "model/questions/totals.h"

#include "model/table/plain_table.h"

static const char *own_total_name(const struct comparison *comparison)
{
    unsigned traits = comparison_traits(comparison);
    if (traits & BUILD_CHANGES_ONLY)
        return "changed rows";
    if (traits & BUILD_MSTAT)
        return "mstat total";
    return traits & BUILD_MEMORY_SIZES ? "memory size" : "total size";
}

struct table *totals_answer(const struct asking *asking, struct error *error)
{
    (void)error;
    const struct comparison *comparison = asking->comparison;
    struct table *table = plain_table_new(comparison);
    int64_t own[SIDES] = {0};
    EACH_SIDE(side)
        if (comparison->builds[side])
            own[side] = build_total(comparison->builds[side]);
    if (comparison->accounting != ACCOUNTING_INPUT)
        plain_table_add(table, KIND_TOTAL,
                        comparison->accounting == ACCOUNTING_PACKED ? "download size"
                                                                    : "executable",
                        comparison->totals);
    plain_table_add(table, KIND_TOTAL, own_total_name(comparison), own);
    int64_t debug[SIDES] = {0};
    EACH_SIDE(side)
        debug[side] = comparison->builds[side] ? comparison->builds[side]->debug_size : 0;
    if (debug[BEFORE] || debug[AFTER])
        plain_table_add(table, KIND_OTHER, "debug files, outside the total", debug);
    return table;
}
