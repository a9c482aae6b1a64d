/* What is shown only to a person at a terminal: colour, and progress as a bar. */
#include "cli/session/session.h"

#include <stdlib.h>
#include <unistd.h>

bool gf_is_capable_terminal(FILE *stream)
{
    const char *terminal = getenv("TERM");
    return stream && isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool gf_wants_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    return gf_is_capable_terminal(stream) && !(refusal && *refusal);
}
