/* The baselines are the versions that the unit tests check the library against. */
#include "unit/fall/naive.c" // NOLINT(bugprone-suspicious-include): helpers link only within a folder
