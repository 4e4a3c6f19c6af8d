#include "loaders/dotnet/claims.h"

#include "loaders/dotnet/signature.h"

/* What each column of a row needs: `N` a name, `B` a blob, `S` a signature, `T` the signature of a
 * bare type, `R` a reference, and `.` nothing. `O` is the row that this one describes. */
static const char *const needs[TABLES] = {
    [MODULE] = ".N",
    [TYPE_REF] = "RNN",
    [TYPE_DEF] = ".NNR",
    [FIELD] = ".NS",
    [METHOD_DEF] = "...NS",
    [PARAM] = "..N",
    [INTERFACE_IMPL] = "OR",
    [MEMBER_REF] = "RNS",
    [CONSTANT] = ".OB",
    [CUSTOM_ATTRIBUTE] = "ORB",
    [FIELD_MARSHAL] = "OB",
    [DECL_SECURITY] = ".OB",
    [CLASS_LAYOUT] = "..O",
    [FIELD_LAYOUT] = ".O",
    [STAND_ALONE_SIG] = "S",
    [EVENT_MAP] = "O",
    [EVENT] = ".NR",
    [PROPERTY_MAP] = "O",
    [PROPERTY] = ".NS",
    [METHOD_SEMANTICS] = ".O",
    [METHOD_IMPL] = ".OR",
    [MODULE_REF] = "N",
    [TYPE_SPEC] = "T",
    [IMPL_MAP] = ".ONR",
    [FIELD_RVA] = ".O",
    [ASSEMBLY] = "......BNN",
    [ASSEMBLY_REF] = ".....BNNB",
    [FILE_TABLE] = ".NB",
    [EXPORTED_TYPE] = "..NN",
    [MANIFEST_RESOURCE] = "..N",
    [NESTED_CLASS] = "O",
    [GENERIC_PARAM] = "..ON",
    [METHOD_SPEC] = "RS",
    [GENERIC_PARAM_CONSTRAINT] = "OR",
};

void claims_start(struct claims *claims, const struct types *types)
{
    const struct metadata *metadata = types->metadata;
    *claims = (struct claims){
        .types = types,
        .type_sizes = memory_zeroed(metadata->tables[TYPE_DEF].count, sizeof(int64_t)),
        .method_sizes = memory_zeroed(metadata->tables[METHOD_DEF].count, sizeof(int64_t))};
    for (enum table_number table = 0; table < TABLES; table++)
        if (needs[table])
            claims->owners[table] = memory_zeroed(metadata->tables[table].count, sizeof(token));
    for (enum heap heap = 0; heap < HEAPS; heap++) {
        claims->taken[heap] = memory_zeroed(metadata->heaps[heap].size + 1, sizeof(bool));
        /* Every heap begins with an empty entry, which is there whether it is used or not. */
        claims->taken[heap][0] = true;
    }
}

void claims_free(struct claims *claims)
{
    for (enum table_number table = 0; table < TABLES; table++)
        free(claims->owners[table]);
    for (enum heap heap = 0; heap < HEAPS; heap++)
        free(claims->taken[heap]);
    free(claims->type_sizes);
    free(claims->method_sizes);
}

static token *owner_slot(const struct claims *claims, token row)
{
    return metadata_has(claims->types->metadata, row) && needs[token_table(row)]
               ? &claims->owners[token_table(row)][token_row(row) - 1]
               : NULL;
}

token claims_owner(const struct claims *claims, token row)
{
    const token *slot = owner_slot(claims, row);
    return slot ? *slot : 0;
}

/* `source` is the count of owned bytes for the table or heap that these come from. */
static void charge(struct claims *claims, token owner, int64_t *source, size_t size)
{
    if (owner == WHOLE_ASSEMBLY)
        return;
    int64_t *sizes = token_table(owner) == TYPE_DEF ? claims->type_sizes : claims->method_sizes;
    sizes[token_row(owner) - 1] += (int64_t)size;
    *source += (int64_t)size;
}

/* "Name" may be stored as the end of "get_Name". Whoever comes second gets only the bytes that are
 * left, which are none or "get_". */
static void take_name(struct claims *claims, token owner, size_t offset)
{
    struct bytes heap = claims->types->metadata->heaps[HEAP_STRINGS];
    bool *taken = claims->taken[HEAP_STRINGS];
    size_t end = offset;
    for (bool is_ended = false; !is_ended && end < heap.size && !taken[end]; end++) {
        taken[end] = true;
        is_ended = heap.at[end] == '\0';
    }
    charge(claims, owner, &claims->owned.heaps[HEAP_STRINGS], end - offset);
}

/* Takes an entry with its length, up to any byte that is taken already. */
static struct bytes take_entry(struct claims *claims, enum heap heap, uint32_t offset)
{
    struct bytes all = claims->types->metadata->heaps[heap];
    struct cursor entry = metadata_entry(all, offset);
    if (entry.failed)
        return BYTES("");
    size_t limit = (size_t)(entry.rest.at - all.at) + entry.rest.size;
    size_t end = offset;
    while (end < limit && !claims->taken[heap][end])
        claims->taken[heap][end++] = true;
    return (struct bytes){all.at + offset, end - offset};
}

struct bytes claims_take_literal(struct claims *claims, uint32_t offset)
{
    struct bytes entry = take_entry(claims, HEAP_USER_STRINGS, offset);
    claims->owned.heaps[HEAP_USER_STRINGS] += (int64_t)entry.size;
    return entry;
}

struct claimant {
    struct claims *claims;
    token owner;
};

static void take_type(void *context, token type)
{
    const struct claimant *claimant = context;
    claims_take_reference(claimant->claims, claimant->owner, type);
}

/* Reads the start of a signature, and returns how many types follow it. */
static uint32_t read_type_count(struct cursor *signature)
{
    enum { LOCALS_MARK = 7, ARGUMENTS_MARK = 10 };
    char mark = bytes_peek(signature->rest, 0);
    if (mark != FIELD_MARK && mark != LOCALS_MARK && mark != ARGUMENTS_MARK)
        return signature_read_method(signature).children;
    cursor_u8(signature);
    return mark == FIELD_MARK ? 1 : cursor_compressed(signature);
}

static void take_blob(struct claims *claims, token owner, uint32_t offset, char need)
{
    struct bytes entry = take_entry(claims, HEAP_BLOBS, offset);
    charge(claims, owner, &claims->owned.heaps[HEAP_BLOBS], entry.size);
    if (need == 'B' || entry.size == 0)
        return;
    struct cursor signature = metadata_entry(entry, 0);
    struct claimant claimant = {.claims = claims, .owner = owner};
    signature_visit_types(claims->types, &signature, need == 'T' ? 1 : read_type_count(&signature),
                          (struct type_visitor){.visit = take_type, .context = &claimant});
}

/* The recursion is shallow: a signature names only TypeRefs, whose nesting types_read has limited.
 */
void claims_take_row(struct claims *claims, token owner, token row)
{
    const struct metadata *metadata = claims->types->metadata;
    token *slot = owner_slot(claims, row);
    if (!slot || *slot)
        return;
    *slot = owner;
    enum table_number table = token_table(row);
    charge(claims, owner, &claims->owned.tables[table], metadata->tables[table].row_size);
    for (unsigned column = 0; needs[table][column]; column++) {
        char need = needs[table][column];
        if (need == 'N')
            take_name(claims, owner, metadata_cell(metadata, row, column));
        else if (need == 'R')
            claims_take_reference(claims, owner, metadata_link(metadata, row, column));
        else if (need == 'B' || need == 'S' || need == 'T')
            take_blob(claims, owner, metadata_cell(metadata, row, column), need);
    }
}

void claims_take_reference(struct claims *claims, token owner, token row)
{
    enum table_number table = token_table(row);
    if (table == TYPE_REF || table == MEMBER_REF || table == TYPE_SPEC || table == METHOD_SPEC ||
        table == STAND_ALONE_SIG || table == MODULE_REF)
        claims_take_row(claims, owner, row);
}

static void take_dependents_in(struct claims *claims, enum table_number table)
{
    const struct metadata *metadata = claims->types->metadata;
    const char *mark = needs[table] ? strchr(needs[table], 'O') : NULL;
    for (uint32_t number = 1; mark && number <= metadata->tables[table].count; number++) {
        if (claims->owners[table][number - 1])
            continue;
        token row = token_of(table, number);
        token owner =
            claims_owner(claims, metadata_link(metadata, row, (unsigned)(mark - needs[table])));
        if (owner)
            claims_take_row(claims, owner, row);
    }
}

void claims_take_dependents(struct claims *claims)
{
    /* Attributes come last, because they can describe rows of the other dependent tables. */
    for (enum table_number table = 0; table < TABLES; table++)
        if (table != CUSTOM_ATTRIBUTE)
            take_dependents_in(claims, table);
    take_dependents_in(claims, CUSTOM_ATTRIBUTE);
}
