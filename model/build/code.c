#include "model/build/code.h"

#include "model/build/name.h"

/* A name that was read from a symbol has lost its punctuation. */
uint64_t code_source_key(struct text *name)
{
    name_to_source(name, 0);
    size_t kept = 0;
    for (size_t i = 0; i < name->size; i++)
        if (is_alphanumeric(name->at[i]))
            name->at[kept++] = name->at[i];
        else if (kept && name->at[kept - 1] != '_')
            name->at[kept++] = '_';
    name->size = kept - (kept && name->at[kept - 1] == '_');
    return hash_bytes(text_bytes(name));
}
