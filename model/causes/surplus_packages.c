/* Finds the packages that ship though nothing can load them. A package is judged with all those
 * that only it brings, since they would go with it. */
#include "model/build/packages.h"
#include "model/causes/surplus.h"

static const char *const design_time[] = {"Microsoft.EntityFrameworkCore.Design",
                                          "Microsoft.EntityFrameworkCore.Tools",
                                          "Microsoft.VisualStudio.Web.CodeGeneration.Design", NULL};

/* These may stand in for older assemblies of a shared framework, whose references are not here. */
static const char *const overriding[] = {"System.*", "Microsoft.Extensions.*",
                                         "Microsoft.AspNetCore.*", NULL};

/* Beside the facts of a package's files: */
enum { HAS_ASSEMBLY = 1 << 16, HAS_WEB_ASSETS = 1 << 17 };

/* By input. The caller frees it. */
static unsigned *gather_facts(const struct surplus_search *search)
{
    static const char assets[] = "wwwroot/_content/";
    const struct inputs *inputs = search->build->inputs;
    unsigned *facts = memory_zeroed(inputs->all.count, sizeof *facts);
    for (uint32_t i = 0; i < search->shipped->files.count; i++) {
        const struct shipped_file *file = &search->shipped->files.at[i];
        struct provenance from = packages_provenance(search->build, file->entity);
        if (from.origin == ORIGIN_PACKAGE && !file->culture.size)
            facts[from.package] |= file->facts | (file->assembly.size ? HAS_ASSEMBLY : 0);
        struct bytes rest = bytes_skip(file->path, bytes_find(file->path, bytes_of(assets)));
        uint32_t served = bytes_strip_prefix(&rest, assets)
                              ? inputs_find(inputs, INPUT_PACKAGE, bytes_before(rest, '/'))
                              : NO_INPUT;
        if (served != NO_INPUT)
            facts[served] |= HAS_WEB_ASSETS;
    }
    return facts;
}

struct package_trial {
    struct surplus_search *search;
    const unsigned *facts;
    bool *gone; /* by input: the packages on trial */
};

/* Gives the packages on trial that verdict, unless one of them has a fact in `signs_of_use`. */
static void judge(struct package_trial trial, struct package_verdict verdict, unsigned signs_of_use)
{
    const struct inputs *inputs = trial.search->build->inputs;
    packages_add_orphans(inputs, trial.gone);
    unsigned facts = 0;
    for (uint32_t i = 0; i < inputs->all.count; i++)
        facts |= trial.gone[i] ? trial.facts[i] : 0;
    bool is_unused = facts & HAS_ASSEMBLY && !(facts & (signs_of_use | HAS_WEB_ASSETS));
    for (uint32_t i = 0; i < inputs->all.count; i++) {
        struct package_verdict *own = &trial.search->packages[i];
        bool is_remover = verdict.use == PACKAGE_IS_FOR_DESIGN && inputs->all.at[i].is_direct;
        if (trial.gone[i] && is_unused && own->use == PACKAGE_IS_USED)
            *own = (struct package_verdict){verdict.use, is_remover ? i : verdict.remover};
        trial.gone[i] = false;
    }
}

/* EF Core names its design-time assembly, and loads it only for its tools. */
static void judge_design_time(struct package_trial trial)
{
    const struct inputs *inputs = trial.search->build->inputs;
    uint32_t first = NO_INPUT;
    for (uint32_t i = 0; i < inputs->all.count; i++) {
        trial.gone[i] =
            inputs->all.at[i].is_direct && bytes_match_any(inputs->all.at[i].name, design_time);
        first = first == NO_INPUT && trial.gone[i] ? i : first;
    }
    if (first != NO_INPUT)
        judge(trial, (struct package_verdict){PACKAGE_IS_FOR_DESIGN, first}, FILE_IS_USED_BY_APP);
}

/* References cannot be followed through a file that was not opened, nor settings in an older pack.
 */
static bool knows_references(const struct surplus_search *search)
{
    return search->shipped->app_count == 1 && !search->shipped->lacks_facts &&
           !(search->build->traits & BUILD_PARTLY_READ);
}

void surplus_judge_packages(struct surplus_search *search)
{
    const struct inputs *inputs = search->build->inputs;
    if (!inputs)
        return;
    search->packages = memory_zeroed(inputs->all.count, sizeof *search->packages);
    if (!inputs->has_packages || !knows_references(search))
        return;
    unsigned *facts = gather_facts(search);
    struct package_trial trial = {search, facts, memory_zeroed(inputs->all.count, sizeof(bool))};
    const unsigned signs_of_use = FILE_IS_REFERENCED | FILE_IS_NAMED | FILE_IS_CONFIGURED;
    judge_design_time(trial);
    /* The project's own references come first, since removing one is the simpler change. */
    for (int is_direct = 1; is_direct >= 0; is_direct--) {
        for (uint32_t i = 0; i < inputs->all.count; i++) {
            const struct build_input *input = &inputs->all.at[i];
            if (input->kind != INPUT_PACKAGE || input->is_direct != is_direct ||
                search->packages[i].use != PACKAGE_IS_USED || facts[i] & signs_of_use ||
                bytes_match_any(input->name, overriding))
                continue;
            trial.gone[i] = true;
            judge(trial, (struct package_verdict){PACKAGE_IS_UNREFERENCED, i}, signs_of_use);
        }
    }
    free(trial.gone);
    free(facts);
}
