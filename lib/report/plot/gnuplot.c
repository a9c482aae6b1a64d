#include "report/plot/gnuplot.h"
#include "core/common_findings.h"
#include "report/plot/plot_model.h"
#include "report/plot/process.h"

bool gf_picture_format_of(const char *path, gf_picture_format *format, gf_error *error)
{
    static const char *const extensions[] = {
        [GF_SVG] = ".svg", [GF_PNG] = ".png", [GF_PDF] = ".pdf", [GF_GIF] = ".gif"};
    *format = GF_TERMINAL;
    for (size_t i = 0; i < GF_COUNT(extensions); i++)
        if (extensions[i] && gf_span_ends_nocase(gf_span_of(path), extensions[i]))
            *format = (gf_picture_format)i;
    return *format != GF_TERMINAL || strcmp(path, "term") == 0 ||
           gf_fail(error,
                   "cannot plot to '%s'; give a .svg, .png or .pdf file, .gif for an animation, or "
                   "term",
                   path);
}

bool gf_plot_is_empty(const gf_plot *plot)
{
    return plot->panels == NULL;
}

static bool is_animated(const gf_plot *plot)
{
    const gf_panel *panel = plot->panels;
    while (panel && !(panel->options & GF_ANIMATED))
        panel = panel->next;
    return panel != NULL;
}

static bool has_font_for(uint32_t code)
{
    const gf_short_text pattern = gf_format_short(":charset=%x", (unsigned)code);
    const char *const arguments[] = {"fc-list", pattern.text, "family", NULL};
    gf_buffer fonts = {0};
    gf_error ignored;
    const bool found =
        gf_run_program(arguments, gf_span_of(""), &fonts, &ignored) && fonts.size > 0;
    gf_buffer_free(&fonts);
    return found;
}

static void replace_all(gf_buffer *text, const char *old, const char *with)
{
    gf_buffer result = {.failed = text->failed};
    const char *rest = gf_buffer_text(text);
    for (const char *at; (at = strstr(rest, old)); rest = at + strlen(old))
        gf_buffer_printf(&result, "%.*s%s", (int)(at - rest), rest, with);
    gf_buffer_add(&result, rest);
    gf_buffer_free(text);
    *text = result;
}

static void mend_svg(gf_buffer *svg)
{
    replace_all(svg, "]]>", "]]&gt;"); /* in a label; XML forbids it, and gnuplot lets it by */
    replace_all(svg, "<image ", "<image style='image-rendering:pixelated' "); /* a heat map */
    replace_all(svg, "<title>Gnuplot</title>", ""); /* which browsers show as a tooltip */
}

bool gf_plot_render(const gf_plot *plot, gf_picture_format format, gf_findings *findings,
                    gf_buffer *picture, gf_error *error)
{
    if (format == GF_GIF && !is_animated(plot))
        return gf_fail(error, "this run has no animation; give a .svg, .png or .pdf file, or term");
    gf_buffer script = {0};
    const uint32_t highest = gf_gnuplot_script(plot, format, false, &script);

    /* Without a font for a character, cairo covers the picture in black and says nothing. */
    if (format != GF_SVG && format != GF_TERMINAL && highest >= GF_FIRST_NON_LATIN &&
        !has_font_for(highest)) {
        gf_findings_add(
            findings, GF_FINDING(MISSING_FONT), NULL,
            "No installed font can draw some of the plot's labels, so '?' stands in.\n"
            "Plot to .svg, or install a font for that script (fonts-vlgothic for Japanese).");
        gf_buffer_clear(&script);
        gf_gnuplot_script(plot, format, true, &script);
    }

    static const char *const arguments[] = {"gnuplot", "-d", NULL};
    const bool ok =
        (!script.failed || gf_fail_memory(error)) &&
        gf_run_program(arguments, (gf_span){script.data, script.size}, picture, error) &&
        (picture->size > 0 || gf_fail_environment(error, "gnuplot drew nothing"));
    if (ok && format == GF_SVG)
        mend_svg(picture);
    gf_buffer_free(&script);
    return ok && (!picture->failed || gf_fail_memory(error));
}
