#include "unit/harness.h"

#include <gsl/gsl_errno.h>

static TCase *tests;

void harness_add(const TTest *test)
{
    if (!tests)
        tests = tcase_create("tests");
    tcase_add_test(tests, test);
}

int harness_run(const char *name)
{
    if (!tests)
        return EXIT_FAILURE;
    gsl_set_error_handler_off();
    tcase_set_timeout(tests, 60);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
