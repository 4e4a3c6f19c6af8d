#include "model/graph/reasons.h"

#define REASONS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* An annotation's edge has the name of its parameter, by which a service's registration is known.
 */
static const struct {
    const char *words, *ending; /* before and after the object */
    const char *const *reasons;
} verbs[] = {
    [VERB_NEEDS] = {.words = "needs"},
    [VERB_NAMES] = {.words = "names",
                    .reasons = REASONS("ldtoken", "IsInst/CastClass", "isinst", "castclass",
                                       "Ldtoken", "InstructionTypeRef")},
    [VERB_DERIVES] = {.words = "derives from", .reasons = REASONS("Base type", "BaseType")},
    [VERB_HAS] = {.words = "has",
                  .reasons = REASONS("Instance method on a constructed type", "MemberOfType")},
    [VERB_OVERRIDES] = {.words = "overrides",
                        .reasons = REASONS("Virtual method", "Override*", "MethodImplOverride")},
    [VERB_IMPLEMENTS] = {.words = "implements", .reasons = REASONS("Interface method")},
    [VERB_INITIALISES] = {.words = "uses statics of",
                          .reasons = REASONS("ldsfld*", "stsfld", "Static constructor*",
                                             "TriggersCctor*", "CctorFor*")},
    [VERB_CALLS] = {.words = "calls",
                    .reasons =
                        REASONS("call", "callvirt", "P/Invoke", "DirectCall", "VirtualCall")},
    [VERB_DELEGATES] = {.words = "makes a delegate of",
                        .reasons = REASONS("ldftn", "ldvirtftn", "Ldftn", "Ldvirtftn")},
    [VERB_CREATES] = {.words = "creates", .reasons = REASONS("newobj", "newarr", "Box", "Newobj")},
    [VERB_REFLECTS] = {.words = "keeps",
                       .ending = " for reflection",
                       .reasons = REASONS("Body of a reflectable method", "Reflection invoke",
                                          "Reflection target", "Call to interesting method",
                                          "Dynamic*", "AccessedViaReflection")},
    [VERB_REGISTERS] = {.words = "registers",
                        .reasons = REASONS("TImplementation", "THostedService", "TService",
                                           "implementationType", "serviceType")},
};

enum verb verb_of_reason(struct bytes reason)
{
    bytes_strip_prefix(&reason, "Other:");
    for (size_t verb = VERB_NAMES; verb < COUNT_OF(verbs); verb++)
        if (bytes_match_any(reason, verbs[verb].reasons))
            return (enum verb)verb;
    return VERB_NEEDS;
}

void verb_write_phrase(enum verb verb, struct bytes object, struct phrase *phrase)
{
    text_format(&phrase->text, "%s ", verbs[verb].words);
    phrase_add_name(phrase, object);
    phrase_add(phrase, verbs[verb].ending ? verbs[verb].ending : "");
}

void verb_write(enum verb verb, struct bytes object, struct text *text)
{
    struct phrase phrase = {.text = *text};
    verb_write_phrase(verb, object, &phrase);
    *text = phrase.text;
    free(phrase.names.at);
}
