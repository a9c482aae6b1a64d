#include "unit/harness.h"

int main(int argc, char **argv)
{
    return harness_run(argc > 0 ? argv[0] : "tests");
}
