#include "model/base/units.h"

static void add_sign(struct text *text, int64_t number, enum sign_style sign)
{
    if (number < 0 || (number > 0 && sign == SIGN_ALWAYS))
        text_add_char(text, number < 0 ? '-' : '+');
}

static void add_grouped(struct text *text, int64_t number)
{
    if (number < 1000) {
        text_add_number(text, number);
    } else {
        add_grouped(text, number / 1000);
        text_format(text, ",%03d", (int)(number % 1000));
    }
}

void units_exact(struct text *text, int64_t number, enum sign_style sign)
{
    add_sign(text, number, sign);
    add_grouped(text, magnitude(number));
}

void units_size(struct text *text, int64_t bytes, enum sign_style sign)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double value = (double)magnitude(bytes);
    size_t unit = 0;
    for (; value >= (unit ? 999.95 : 1024); unit++)
        value /= 1024;
    int decimals = unit == 0 ? 0 : unit > 1 && value < 99.995 ? 2 : 1;
    add_sign(text, bytes, sign);
    text_format(text, "%.*f %s", decimals, value, units[unit]);
}

void units_percent(struct text *text, int64_t part, int64_t whole, enum sign_style sign)
{
    if (part == 0 || whole == 0) {
        text_add_string(text, part == 0 ? "0%" : "new");
        return;
    }
    double percent = 100.0 * (double)magnitude(part) / (double)magnitude(whole);
    add_sign(text, part, sign);
    if (percent < 0.05)
        text_add_string(text, "<0.1%");
    else if (percent < 9999.5)
        text_format(text, "%.*f%%", percent < 99.95 ? 1 : 0, percent);
    else
        text_format(text, "%.0fx", percent / 100);
}

void units_count(struct text *text, int64_t count, const char *noun)
{
    units_exact(text, count, SIGN_IF_NEGATIVE);
    text_format(text, " %s%s", noun, count == 1 ? "" : "s");
}
