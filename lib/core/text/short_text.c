#include "core/text/short_text.h"

#include <stdio.h>

gf_short_text gf_format_short(const char *format, ...)
{
    gf_short_text label;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}
