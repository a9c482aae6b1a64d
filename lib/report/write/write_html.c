/* One page that needs no other file, and runs no script. */
#include "report/escape.h"
#include "report/write/document.h"
#include "report/write/writers.h"

static const char style[] =
    ":root{color-scheme:light dark;--ink:#1f2328;--paper:#fff;--faint:#59636e;--line:#d8dee4;"
    "--shade:#f6f8fa}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e6edf3;--paper:#14181d;--faint:#9aa4af;"
    "--line:#363d45;--shade:#1d232a}}\n"
    "body{font:15px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--paper);"
    "max-width:68rem;margin:2rem auto;padding:0 1rem;overflow-wrap:break-word}\n"
    "h1{font-size:1.5rem;margin:0}h2{font-size:1.1rem;margin:2rem 0 .5rem}\n"
    ".verdict{font-size:1.2rem}\n"
    ".table{overflow:auto;margin:.5rem 0}.table:has(tr:nth-child(50)){max-height:30rem}\n"
    "table{border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.25rem .7rem;text-align:left;vertical-align:top;"
    "border-bottom:1px solid var(--line)}\n"
    "th{position:sticky;top:0;background:var(--shade)}.number{text-align:right}\n"
    "ul{list-style:none;padding:0}li{margin:.7rem 0}\n"
    ".remedy{display:block;color:var(--faint);margin-left:1.5rem}\n"
    ".tag{color:#fff;background:#59636e;border-radius:.3em;padding:.05em .45em;font-weight:600;"
    "white-space:nowrap}\n"
    ".good{background:#1a7f37}.bad{background:#c62828}.doubtful{background:#9a6700}\n"
    "pre{background:var(--shade);padding:.7rem;overflow:auto;line-height:1.25;tab-size:4}\n"
    "pre:last-of-type{white-space:pre-wrap}\n"
    "figure{margin:0}figure svg{max-width:100%;height:auto;background:#fff}\n"
    "summary{cursor:pointer;font-weight:600}footer{color:var(--faint);margin-top:2rem}\n";

static void put_text(gf_buffer *out, const char *text)
{
    gf_put_xml_text(out, text, false);
}

static void put_code(gf_buffer *out, const char *lines)
{
    gf_buffer_add(out, "<pre>\n");
    gf_put_xml_text(out, lines, true);
    gf_buffer_add(out, "</pre>\n");
}

static const gf_dialect html = {
    .tags =
        {
            [GF_TITLE] = {"<h1>", "</h1>\n"},
            [GF_HEADING] = {"<h2>", "</h2>\n"},
            [GF_VERDICT] = {"<p class=\"verdict\">", "</p>\n"},
            [GF_PARAGRAPH] = {"<p>", "</p>\n"},
            [GF_BULLETS] = {"<ul>\n", "</ul>\n"},
            [GF_BULLET] = {"<li>", "</li>\n"},
            [GF_TABLE] = {"<div class=\"table\"><table>\n", "</table></div>\n"},
            [GF_HEAD_ROW] = {"<tr>", "</tr>\n"},
            [GF_ROW] = {"<tr>", "</tr>\n"},
            [GF_HEAD_CELL] = {"<th>", "</th>"},
            [GF_HEAD_NUMBER] = {"<th class=\"number\">", "</th>"},
            [GF_CELL] = {"<td>", "</td>"},
            [GF_NUMBER] = {"<td class=\"number\">", "</td>"},
            [GF_GOOD] = {"<span class=\"tag good\">", "</span>"},
            [GF_BAD] = {"<span class=\"tag bad\">", "</span>"},
            [GF_DOUBTFUL] = {"<span class=\"tag doubtful\">", "</span>"},
            [GF_NEUTRAL] = {"<span class=\"tag\">", "</span>"},
            [GF_REMEDY] = {" <span class=\"remedy\">", "</span>"},
            [GF_FOLD] = {"<details open>", "</details>\n"},
            [GF_FOLD_TITLE] = {"<summary>", "</summary>\n"},
        },
    .put_text = put_text,
    .put_code = put_code,
    .examples = 5,
    .side_rows = GF_PAGE_ROWS,
};

void gf_put_html(gf_buffer *out, const gf_report *report, const gf_excerpt *rows, const char *svg)
{
    gf_buffer_printf(out,
                     "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                     "<meta http-equiv=\"Content-Security-Policy\" "
                     "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
                     "<title>%s %s</title>\n<style>\n%s</style>\n</head>\n<body>\n",
                     report->tool, report->command, style);
    gf_buffer figure = {0};
    const char *element = svg ? strstr(svg, "<svg") : NULL; /* past the XML declaration */
    if (element)
        gf_buffer_printf(&figure, "<figure>%s</figure>\n", element);
    gf_put_document(out, &html, report, rows, figure.data);
    out->failed |= figure.failed;
    gf_buffer_free(&figure);
    gf_buffer_add(out, "<footer>gamefeel " GF_VERSION "</footer>\n</body>\n</html>\n");
}
