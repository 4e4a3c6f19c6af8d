/* The verbs of the reasons that the two tools write on their edges. */
#include "loaders/graph/producers.h"

#define REASONS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The compiler's reasons come first in each row, and then the trimmer's. Of those that say no more
 * than "needs", only the ones on edges that leave a method are listed. The edges of an annotation
 * have its parameter's name for their reason, which is how a service's registration is known. */
static const char *const *const reasons[] = {
    [VERB_INSTANTIATES] = REASONS("Canonical body"),
    [VERB_NEEDS] = REASONS(
        "", "Primary", "Secondary", "reloc", "_*", "rem", "calli", "ldstr", "ldelem*", "stelem",
        "Unbox", "EH", "Exception handling*", "Access to interesting *", "Async state machine",
        "Eager .cctor", "Embedded descriptor file", "Field written *", "Generic comparer",
        "Method has annotated parameters", "Method referenced from native layout",
        "Module with a static constructor", "NativeLayout*", "Owning type cctor",
        "String constructor call", "Struct marshalling", "Synchronized method",
        "Virtual method call", "Wrapped Task return", "Native reference", "Linked beside it"),
    [VERB_NAMES] = REASONS("ldtoken", "IsInst/CastClass", "isinst", "castclass", "Ldtoken",
                           "InstructionTypeRef"),
    [VERB_DERIVES] = REASONS("Base type", "BaseType"),
    [VERB_HAS] = REASONS("Instance method on a constructed type", "MemberOfType"),
    [VERB_OVERRIDES] = REASONS("Virtual method", "Override*", "MethodImplOverride"),
    [VERB_IMPLEMENTS] = REASONS("Interface method"),
    [VERB_INITIALISES] =
        REASONS("ldsfld*", "stsfld", "Static constructor*", "TriggersCctor*", "CctorFor*"),
    [VERB_CALLS] = REASONS("call", "callvirt", "P/Invoke", "DirectCall", "VirtualCall"),
    [VERB_DELEGATES] = REASONS("ldftn", "ldvirtftn", "Ldftn", "Ldvirtftn"),
    [VERB_CREATES] = REASONS("newobj", "newarr", "Box", "Newobj"),
    [VERB_REFLECTS] =
        REASONS("Body of a reflectable method", "Reflection invoke", "Reflection target",
                "Call to interesting method", "Dynamic*", "AccessedViaReflection"),
    [VERB_REGISTERS] = REASONS("TImplementation", "THostedService", "TService",
                               "implementationType", "serviceType"),
};

/* The trimmer's reasons are the members of one enumeration, and any that is not listed says only
 * "needs". */
enum verb *producer_read_reasons(struct graph *graph)
{
    enum verb *verbs = arena_zeroed(&graph->arena, graph->reasons.count, sizeof *verbs);
    for (uint32_t reason = 0; reason < graph->reasons.count; reason++) {
        verbs[reason] = graph->producer == &trimmer_producer ? VERB_NEEDS : VERB_UNKNOWN;
        for (size_t verb = 0; verb < COUNT_OF(reasons); verb++)
            if (reasons[verb] && bytes_match_any(graph->reasons.at[reason], reasons[verb]))
                verbs[reason] = (enum verb)verb;
    }
    graph->verbs = verbs;
    return verbs;
}
