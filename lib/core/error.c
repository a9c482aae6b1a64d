#include "core/basics.h"

#include <stdio.h>
#include <string.h>

void gf_error_set(gf_error *error, gf_fault fault, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->fault = fault;
}

void gf_error_prefix(gf_error *error, const char *format, ...)
{
    const gf_error cause = *error;
    char place[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    gf_error_set(error, cause.fault, "%s: %s", place, cause.message);
}
