/* libFuzzer's entry points. FUZZ_TARGET names the target. */
#include "tests/fuzz/targets.h"
#include "tui/system/display.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct fuzz_target *target;
    if (!target) {
        const char *name = getenv("FUZZ_TARGET");
        display_start();
        for (target = fuzz_targets; !name || !target->name || strcmp(target->name, name) != 0;
             target++)
            if (!target->name)
                abort();
    }
    target->run((struct bytes){(const char *)data, size});
    return 0;
}
