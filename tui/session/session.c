#include "tui/session/session.h"

#include "loaders/layers/layers.h"
#include "loaders/pack/pack.h"
#include "model/base/parallel.h"

struct loading {
    struct session *session;
    const struct layer_request *request;
    struct progress *progress;
    bool failed[SIDES];
    struct error errors[SIDES];
};

static void load_side(void *context, size_t piece, size_t worker)
{
    (void)worker;
    struct loading *loading = context;
    size_t side = AFTER - piece;
    loading->failed[side] = !layers_make(&loading->session->builds[side], loading->request,
                                         loading->progress, &loading->errors[side]);
}

bool session_load(struct session *session, const struct layer_request *request,
                  struct progress *progress, struct error *error)
{
    if (layer_request_is_empty(request))
        return true;
    comparison_release(session->comparison);
    session->comparison = NULL;
    struct loading loading = {.session = session, .request = request, .progress = progress};
    parallel_for(session->builds[BEFORE] ? 2 : 1, load_side, &loading);
    EACH_SIDE(side)
        if (loading.failed[side])
            return error_set(error, "%s", loading.errors[side].message);
    return true;
}

/* The layers that would use the companions and renames that the user has named. */
static unsigned layers_to_check(const struct open_request *request)
{
    unsigned layers =
        request->renames && request->renames->old_name ? LAYER_BIT(LAYER_CONTENTS) : 0;
    EACH_SIDE(side) {
        const struct input *input = &request->inputs[side];
        layers |= (input->binary || input->debug_file ? LAYER_BIT(LAYER_EXECUTABLE) : 0) |
                  (input->debug_file || input->assemblies ? LAYER_BIT(LAYER_CONTENTS) : 0);
    }
    return layers;
}

bool session_open(struct session *session, const struct open_request *request,
                  struct choices *choices, struct progress *progress, struct error *error)
{
    *session = (struct session){.measure = request->measure};
    if (!open_builds(request, session->builds, choices, error))
        return false;
    struct layer_request missing = {0};
    ask_for_layers(session->builds, layers_to_check(request), &missing);
    return session_load(session, &missing, progress, error) &&
           open_check_options(request, session->builds, error);
}

bool session_resolve(struct session *session, struct ask *const *asks, size_t count,
                     struct progress *progress, struct error *error)
{
    bool going = true;
    for (size_t ready = 0; going && ready < count;) {
        struct layer_request missing = {0};
        for (size_t i = ready; going && i < count; i++) {
            enum readiness readiness =
                ask_resolve(asks[i], session->builds, session->measure, &missing, error);
            going = readiness != ASK_FAILED;
            ready += readiness == ASK_READY;
        }
        going = going && session_load(session, &missing, progress, error);
        layer_request_free(&missing);
    }
    return going;
}

bool session_prepare(struct session *session, struct ask *const *asks, size_t count,
                     struct progress *progress, struct error *error)
{
    return session_resolve(session, asks, count, progress, error) && session_compare(session);
}

const struct comparison *session_compare(struct session *session)
{
    if (!session->comparison)
        session->comparison = comparison_new(session->builds[BEFORE], session->builds[AFTER],
                                             accounting_for(session->builds, session->measure));
    return session->comparison;
}

bool session_pack(struct session *session, struct text *packed, struct progress *progress,
                  struct error *error)
{
    struct layer_request layers = {0};
    ask_for_layers(session->builds, PACK_LAYERS, &layers);
    return session_load(session, &layers, progress, error) &&
           pack_write(session->builds[AFTER], packed, error);
}

bool session_measure(const char *path, enum measure measure, int64_t *size, struct error *error)
{
    struct open_request request = {.inputs[AFTER].path = path, .measure = measure, .single = true};
    struct session session;
    struct ask totals = ask_new(QUESTION_TOTALS, &(struct query){0});
    bool is_measured = session_open(&session, &request, NULL, NULL, error) &&
                       session_prepare(&session, (struct ask *[]){&totals}, 1, NULL, error);
    if (is_measured)
        *size = session.comparison->totals[AFTER];
    ask_free(&totals);
    session_free(&session);
    return is_measured;
}

void session_swap(struct session *session)
{
    struct session old = *session;
    EACH_SIDE(side)
        session->builds[side] = old.builds[other_side(side)];
    session->comparison = old.comparison ? comparison_swapped(old.comparison) : NULL;
    comparison_release(old.comparison);
}

void session_set_measure(struct session *session, enum measure measure)
{
    if (measure == session->measure)
        return;
    session->measure = measure;
    comparison_release(session->comparison);
    session->comparison = NULL;
}

struct session session_copy(const struct session *session)
{
    return (struct session){
        .builds = {build_retain(session->builds[BEFORE]), build_retain(session->builds[AFTER])},
        .measure = session->measure,
        .comparison = comparison_retain(session->comparison)};
}

void session_free(struct session *session)
{
    comparison_release(session->comparison);
    EACH_SIDE(side)
        build_release(session->builds[side]);
    *session = (struct session){0};
}
