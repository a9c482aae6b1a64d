#include "core/common_findings.h"

const gf_finding_type gf_common_findings[GF_FINDING_COUNT + 1] = {
    [GF_FINDING_BASELINE_INCOMPLETE] =
        {"baseline-incomplete", GF_NOTE,
         "The baseline lacks some results, so they were not compared."},
    [GF_FINDING_CUT_SHORT] = {"cut-short", GF_WARNING,
                              "A log stops inside a record. The whole records before it are used."},
    [GF_FINDING_DOUBTFUL_COLUMN] =
        {"doubtful-column", GF_WARNING,
         "A column was given its role by a guess, which its values do not bear out."},
    [GF_FINDING_DROPPED_ROWS] = {"dropped-rows", GF_WARNING,
                                 "Lines that look like data were left out."},
    [GF_FINDING_INVALID_COMBINATION] =
        {"invalid-combination", GF_ERROR,
         "A combination of varied values could not be run. A warning, except in verify and tune."},
    [GF_FINDING_MEMBER_FAILS] =
        {"member-fails", GF_WARNING,
         "A check holds for several files or levels together, and not for one of them."},
    [GF_FINDING_MISSING_COLUMN] =
        {"missing-column", GF_WARNING,
         "A log lacks a column that changes the answer, and has one that was not used."},
    [GF_FINDING_MISSING_FONT] =
        {"missing-font", GF_WARNING,
         "No installed font can draw a label in a PNG or PDF, so ? stands in."},
    [GF_FINDING_MIXED_UNITS] = {"mixed-units", GF_NOTE,
                                "The runs or the files are not all in one unit."},
    [GF_FINDING_NOTHING_SAVED] = {"nothing-saved", GF_WARNING, "There was no result to save."},
    [GF_FINDING_NOT_UTF8] =
        {"not-utf8", GF_WARNING,
         "A file is not UTF-8, and was read as Latin-1. A note unless its characters are data."},
    [GF_FINDING_NO_ROWS_MATCH] = {"no-rows-match", GF_NOTE,
                                  "No row meets every condition of the query."},
    [GF_FINDING_PLOT_ABRIDGED] = {"plot-abridged", GF_NOTE,
                                  "The plot shows only the first 12 files."},
    [GF_FINDING_SEVERAL_RUNS] =
        {"several-runs", GF_NOTE,
         "A log's time starts again, so each run was taken as a file of its own."},
    [GF_FINDING_SKIPPED_LINES] = {"skipped-lines", GF_NOTE,
                                  "Titles, comments or other messages in a file were passed over."},
    [GF_FINDING_SUSPECT_TIME_UNIT] =
        {"suspect-time-unit", GF_WARNING,
         "A log's times name no unit, and are too far apart to be seconds."},
    [GF_FINDING_UNIT_ASSUMED] =
        {"unit-assumed", GF_NOTE,
         "A file does not give a column's unit, so it was taken from the values."},
    [GF_FINDING_UNKNOWN_UNIT] = {"unknown-unit", GF_WARNING,
                                 "A column has a unit that cannot be converted."},
    [GF_FINDING_UNUSED_PARAMETER] = {"unused-parameter", GF_NOTE,
                                     "A parameter has no effect on this run."},
};
