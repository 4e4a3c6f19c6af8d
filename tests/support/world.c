#include "tests/support/world.h"

#include "tests/support/made.h"

struct world random_world(uint64_t seed, bool full)
{
    struct world world = {0};
    uint32_t combined = 0;
    for (node_id node = 1; node < REAL; node++) {
        world.is_new[node] = random_below(&seed, 3) > 0;
        for (uint32_t edge = 0; edge < (full ? 1 + random_below(&seed, 3) : 1); edge++) {
            uint32_t limit = edge == 0 ? node : REAL;
            node_id source = (node_id)random_below(&seed, limit);
            if (source > 0 && combined < COMBINED && random_below(&seed, 4) == 0) {
                node_id *both = world.both[combined];
                both[0] = source;
                both[1] = (node_id)(1 + random_below(&seed, limit - 1));
                source = (node_id)(REAL + combined++);
                world.links[world.link_count++] = (struct link){both[0], source, REASON_PRIMARY};
                world.links[world.link_count++] = (struct link){both[1], source, REASON_SECONDARY};
            }
            world.links[world.link_count++] = (struct link){source, node, REASON_NONE};
        }
    }
    return world;
}

struct build *world_build(struct world *world, enum side side)
{
    struct build *build = build_new("random");
    const char *labels[NODES] = {"The root"};
    build->entry_assembly = BYTES("Own");
    for (node_id node = 1; node < REAL; node++) {
        const char *assembly = node % OWN_EVERY ? "Lib" : "Own";
        bool present = side == AFTER || !world->is_new[node];
        labels[node] =
            arena_format(build->arena, present ? "%s_N_T__M%ux" : "Absent %s %u", assembly, node);
        if (present)
            item_set_symbol(made_method(build,
                                        arena_format(build->arena, "%s/N/T/M%u", assembly, node),
                                        size_of(node)),
                            bytes_of(labels[node]));
    }
    made_graph(build, labels, NODES, world->links, world->link_count);
    return build;
}

int64_t reachable_bytes(const struct world *world, const struct world_removal *removal)
{
    bool kept[NODES] = {true};
    for (node_id node = 1; node < REAL; node++)
        kept[node] = (removal->pinned & ~removal->nodes) >> node & 1;
    for (int round = 0; round < NODES; round++) {
        for (const struct link *link = world->links; link < world->links + world->link_count;
             link++) {
            const node_id *both = link->target >= REAL ? world->both[link->target - REAL] : NULL;
            kept[link->target] |= !(removal->nodes >> link->target & 1) &&
                                  !removal->links[link - world->links] &&
                                  (both ? kept[both[0]] && kept[both[1]] : kept[link->source]);
        }
    }
    int64_t bytes = 0;
    for (node_id node = 1; node < REAL; node++)
        bytes += kept[node] ? size_of(node) : 0;
    return bytes;
}
