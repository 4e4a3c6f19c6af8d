/* Prints the place in the file, the bytes of code and the full name of each method that whybig
 * finds in an executable, for check.py to hold to its symbols. */
#include "model/build/measure.h"
#include "model/build/name.h"
#include "tui/session/session.h"

#include <inttypes.h>
#include <stdio.h>

int main(int count, char **arguments)
{
    struct open_request request = {.inputs[AFTER].path = arguments[count - 1], .single = true};
    struct session session;
    struct error error;
    if (!session_open(&session, &request, NULL, NULL, &error)) {
        fprintf(stderr, "corpus-methods: %s\n", error.message);
        return EXIT_FAILURE;
    }
    const struct build *build = session.builds[AFTER];
    struct text name = {0};
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        const struct entity *method = build_entity(build, item->entity);
        if (item->role != ROLE_METHOD || item->flags & ITEM_PART || method->kind != KIND_METHOD)
            continue;
        name.size = 0;
        name_write(build, method->parent, NAME_FULL, &name);
        printf("%u\t%" PRId64 "\t%s\t%.*s\n", item->offset,
               item_cost(build, id, ACCOUNTING_INPUT, COST_CODE), text_string(&name),
               BYTES_PRINT(entity_text(method)));
    }
    text_free(&name);
    session_free(&session);
    return EXIT_SUCCESS;
}
