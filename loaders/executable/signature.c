#include "loaders/executable/signature.h"

#include "loaders/bytes/cursor.h"

/* A code directory is one list of hashes. A signature has one for each hash function. */
static bool propose_hashes(struct ledger *ledger, item_id row, struct cursor directory)
{
    enum { SIZES_FIELD = 32, LARGEST_PAGE_SHIFT = 31 };
    cursor_take(&directory, SIZES_FIELD);
    uint8_t hash_size = cursor_u8(&directory);
    cursor_u16(&directory);
    uint8_t page_shift = cursor_u8(&directory);
    if (directory.failed || page_shift > LARGEST_PAGE_SHIFT)
        return false;
    /* With no page size, one hash is of the whole file. */
    for (item_id id = 0; page_shift && id < ledger->build->items.count; id++) {
        int64_t size = costs_total(ledger_costs(ledger, id)) * hash_size >> page_shift;
        if (size && id != row)
            ledger_propose(ledger, (struct share){.owner = id,
                                                  .size = (uint32_t)size,
                                                  .cost = COST_OTHER,
                                                  .is_apportioned = true});
    }
    return true;
}

bool signature_split(struct ledger *ledger, item_id row, struct bytes signature)
{
    enum { MOST_BLOBS = 16 };
    const uint32_t signature_magic = 0xfade0cc0;
    const uint32_t directory_magic = 0xfade0c02;
    struct cursor index = cursor_at(signature, 0);
    bool was_read = cursor_big_u32(&index) == signature_magic;
    cursor_u32(&index);
    uint32_t count = cursor_big_u32(&index);
    was_read &= count <= MOST_BLOBS;
    for (; was_read && count > 0; count--) {
        cursor_u32(&index);
        struct cursor blob = cursor_at(signature, cursor_big_u32(&index));
        if (cursor_big_u32(&blob) == directory_magic)
            was_read = propose_hashes(ledger, row, blob);
        was_read &= !index.failed && !blob.failed;
    }
    return ledger_split(ledger, row, COST_OTHER, was_read);
}
