/* The kinds of file that a bundle may ship without needing to. One table says how each is known,
 * the line that leaves it out and what that costs. Advice and the causes of a change both read it.
 */
#ifndef MODEL_CAUSES_SURPLUS_H
#define MODEL_CAUSES_SURPLUS_H

#include "model/base/phrase.h"
#include "model/build/shipped.h"
#include "model/graph/own_code.h"

enum package_use { PACKAGE_IS_USED, PACKAGE_IS_FOR_DESIGN, PACKAGE_IS_UNREFERENCED };

struct package_verdict {
    enum package_use use;
    uint32_t remover; /* the package whose line in the project takes this one out */
};

/* What is known of a whole bundle. */
struct surplus_search {
    const struct build *build;
    const struct shipped *shipped;
    struct package_verdict *packages; /* by input */
    struct map own_cultures;          /* those that the program itself is translated into */
    struct text languages;            /* the same, as SatelliteResourceLanguages has them */
    struct map assemblies;            /* from the hash of a name to its first file */
    struct bytes platform;            /* the one to keep: linux-x64 */
    const struct android_abi *abi;    /* likewise; NULL if it has none */
    bool is_nuget_package, is_app_bundle;
};

struct surplus_kind {
    /* Whether the file is of this kind. Its variant, such as its language, is its name unless this
     * sets another. */
    bool (*has)(const struct surplus_search *search, const struct shipped_file *file,
                struct bytes *variant);
    /* Whether `change` takes it out, with no more harm than `cost` says. NULL if it always does. */
    bool (*can_go)(const struct surplus_search *search, const struct shipped_file *file,
                   struct bytes variant);
    const char *noun; /* for a variant */
    /* Templates for surplus_write. A kind with no `came` is never a cause. */
    const char *name, *change, *cost, *came, *went;
    enum area area;        /* if set, only that part of each file goes */
    bool has_row_for_each; /* variant */
    bool is_exclusive;     /* its files are of no later kind */
    bool is_last_resort;   /* it has only files that no earlier kind has */
};

/* Up to one with no name. */
extern const struct surplus_kind surplus_kinds[];

struct surplus_variant {
    struct bytes name;
    int64_t size;
};

/* Some files of one kind. */
struct surplus {
    const struct surplus_kind *kind;
    VECTOR(uint32_t) files;
    VECTOR(struct surplus_variant) variants;
    struct map variant_index;
};

/* The build needs LAYER_SURVEY. `own` is optional. */
struct surplus_search surplus_search_new(const struct build *build, struct own_code *own);
void surplus_search_free(struct surplus_search *search);

/* A compressed copy is of the kind of its original. */
bool surplus_has(const struct surplus_search *search, const struct surplus_kind *kind,
                 uint32_t file, struct bytes *variant);

/* Whether the file may be advised away, given that it is of that kind. */
bool surplus_can_go(const struct surplus_search *search, const struct surplus_kind *kind,
                    uint32_t file, struct bytes variant);

void surplus_add(const struct surplus_search *search, struct surplus *surplus, uint32_t file,
                 struct bytes variant);
void surplus_free(struct surplus *surplus);

/* Fills in a template, and sorts the variants by size. It may have:
 *   {count}  13 languages          {list}  ru, ja, de and 10 more      {was}  was, or were
 *   {all}    every variant, as MSBuild takes a list       {owners}  the assemblies, as {list}
 *   {platform}, {abi}, {abi-rid}, {languages}  what is kept
 *   {twin}   the file that the largest is the same as     {version} of the package of that name */
void surplus_write(const struct surplus_search *search, struct surplus *surplus,
                   const char *template, struct phrase *phrase);

/* For the files that share this header: */

struct android_abi {
    const char *name, *in_store, *platform;
};

/* The ABI that a file of an Android package is for, or NULL. */
const struct android_abi *surplus_abi_of(const struct shipped_file *file);

/* The x of runtimes/x/ in the program's folder; empty if the file is not there. */
struct bytes surplus_platform_of(const struct shipped *shipped, const struct shipped_file *file);

/* Fills `packages`. */
void surplus_judge_packages(struct surplus_search *search);

#endif
