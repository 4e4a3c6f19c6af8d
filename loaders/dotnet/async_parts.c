#include "loaders/dotnet/async_parts.h"

#include "loaders/dotnet/aot_symbol.h"

static bool has_own_body(const struct item *item)
{
    return item->role == ROLE_METHOD && !(item->flags & ITEM_SHARED_BODY);
}

/* The symbol that a second body's method has for its first; any other stays as it is. */
static struct bytes first_body(struct bytes symbol, struct text *text)
{
    struct bytes type = bytes_take(symbol, bytes_find(symbol, BYTES("__" ASYNC_BODY_TAG)));
    if (type.size == symbol.size)
        return symbol;
    text->size = 0;
    text_add(text, type);
    text_add(text, bytes_skip(aot_async_method(symbol), bytes_before(type, '<').size));
    return text_bytes(text);
}

void async_parts_join(struct build *build)
{
    struct map methods = {0};
    struct text text = {0};
    map_reserve(&methods, build->items.count);
    for (item_id id = 0; id < build->items.count; id++)
        if (has_own_body(build_item(build, id)))
            map_add(&methods, hash_bytes(item_symbol(build_item(build, id))),
                    build_item(build, id)->entity);
    for (item_id id = 0; id < build->items.count; id++) {
        struct item *item = &build->items.at[id];
        struct bytes body = item_symbol(item);
        bool is_stub = bytes_strip_prefix(&body, RESUME_PREFIX);
        if (!has_own_body(item) || !(is_stub || bytes_contain(body, ASYNC_BODY_TAG)))
            continue;
        entity_id method = (entity_id)map_get(&methods, hash_bytes(first_body(body, &text)));
        method = method == NO_ENTITY ? (entity_id)map_get(&methods, hash_bytes(body)) : method;
        item->entity = method == NO_ENTITY ? item->entity : method;
    }
    text_free(&text);
    map_free(&methods);
}
