#include "core/findings.h"
#include "unit/harness.h"

TEST(a_finding_keeps_its_message_remedy_and_evidence)
{
    char engine[] = "jolt";
    gf_findings *findings = gf_findings_new();
    gf_findings_add(findings, (gf_finding_type){"sag", GF_WARNING},
                    GF_EVIDENCE(GF_FIGURE("by", 2), GF_WORD("engine", engine)),
                    "It sags by %d.\nRaise kp.", 2);
    gf_findings_add(findings, (gf_finding_type){"odd-name", GF_NOTE}, NULL, "The file is %s.",
                    "two\nlines");
    engine[0] = '?';
    const gf_finding *first = gf_findings_at(findings, 0);
    ck_assert_str_eq(first->message, "It sags by 2.");
    ck_assert_str_eq(first->remedy, "Raise kp.");
    ck_assert(first->evidence_count == 2 && first->evidence[0].number == 2);
    ck_assert_str_eq(first->evidence[1].text, "jolt");
    ck_assert_ptr_null(gf_findings_at(findings, 1)->remedy);
    ck_assert(gf_findings_reach(findings, GF_WARNING) && !gf_findings_reach(findings, GF_ERROR));
    gf_findings_free(findings);
}

TEST(past_the_examples_findings_are_still_counted_and_judged)
{
    gf_findings *findings = gf_findings_new();
    for (int i = 0; i < 100; i++)
        gf_findings_add(findings, (gf_finding_type){"gap", i == 99 ? GF_ERROR : GF_NOTE}, NULL,
                        "Gap %d.", i);
    gf_findings_add(findings, (gf_finding_type){"gap", GF_NOTE}, GF_EVIDENCE(GF_FIGURE("count", 7)),
                    "Gaps.");
    ck_assert_uint_eq(gf_findings_size(findings), GF_EXAMPLES_PER_CODE);
    ck_assert_int_eq(gf_findings_count(findings, "gap"), 107);
    ck_assert_int_eq(gf_findings_count(findings, "other"), 0);
    ck_assert(gf_findings_reach(findings, GF_ERROR));

    gf_findings *merged = gf_findings_new();
    for (int i = 0; i < 30; i++)
        gf_findings_add(merged, (gf_finding_type){i % 3 ? "gap" : "other", GF_WARNING}, NULL,
                        "Earlier %d.", i);
    gf_findings_add(merged, (gf_finding_type){"last", GF_NOTE}, NULL, "Last.");
    gf_findings_merge(merged, findings, NULL);
    ck_assert_uint_eq(gf_findings_size(merged), 31);
    ck_assert_str_eq(gf_findings_at(merged, 29)->message, "Last.");
    ck_assert_str_eq(gf_findings_at(merged, 30)->message, "Gap 99.");
    ck_assert_int_eq(gf_findings_total(merged, GF_NOTE), 107);
    ck_assert_int_eq(gf_findings_total(merged, GF_ERROR), 1);
    gf_findings_free(merged);
    gf_findings_free(findings);
}

TEST(merging_labels_what_is_new_and_counts_what_is_not)
{
    gf_findings *all = gf_findings_new();
    for (int run = 0; run < 3; run++) {
        gf_findings *one = gf_findings_new();
        gf_findings_add(one, (gf_finding_type){"sag", GF_NOTE}, NULL, "It sags by %d.\nRaise kp.",
                        run / 2);
        gf_findings_merge(all, one, (const char *[]){"kp=0", "kp=1", "kp=2"}[run]);
        gf_findings_free(one);
    }
    ck_assert_int_eq(gf_findings_count(all, "sag"), 3);
    ck_assert_uint_eq(gf_findings_size(all), 2);
    ck_assert_str_eq(gf_findings_at(all, 0)->message, "kp=0 and others: It sags by 0.");
    ck_assert_str_eq(gf_findings_at(all, 1)->message, "kp=2: It sags by 1.");
    ck_assert_str_eq(gf_findings_at(all, 1)->remedy, "Raise kp.");
    gf_findings_free(all);
}
