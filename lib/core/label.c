#include "core/label.h"

#include <stdio.h>

gf_label_text gf_label(const char *format, ...)
{
    gf_label_text label;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}
