/* Verify's report, in headless Chromium. */
#include "support/support.h"

/* A light of 1 at the centre of (20, 10) stores 64, and lights 200 as 201. */
static void report_a_missing_light(void) {
    write_text("a.json",
               "{\"size\": [40, 20], \"background\": \"#c8c8c8\", \"lights\": ["
               "{\"position\": [4, 4], \"radius\": 4}, "
               "{\"position\": [20.5, 10.5], \"radius\": 9, \"name\": \"</script><b>x\"}]}");
    run_expecting(1, "sed 's/\"radius\": 9/\"radius\": 0/' a.json >b.json && "
                     "sconce render b.json -o b.png && sconce verify a.json b.png --report r.html");
}

START_TEST(the_report_gives_the_verdict_and_keeps_names_as_text) {
    report_a_missing_light();
    const char *page = dump_page("r.html");
    assert_contains(page, ">Fail: missing-light</h1>");
    assert_contains(page, "<td>1 (&lt;/script&gt;&lt;b&gt;x)</td>");
    ck_assert_ptr_null(strstr(page, "<b>"));
    assert_contains(page, ">Pixel (20, 10)</h2>");
    assert_contains(page, "<th>Reference</th><td>201</td>");
    assert_contains(page, "<th>Capture</th><td class=\"bad\">0</td>");
}
END_TEST

START_TEST(the_report_zooms_and_follows_the_pointer) {
    report_a_missing_light();
    write_text("user.html",
               text_of("%s<script>setTimeout(() => {"
                       "const zoom = document.getElementById('zoom');"
                       "zoom.value = 4; zoom.dispatchEvent(new Event('change'));"
                       "const view = document.querySelector('#capture canvas');"
                       "const box = view.getBoundingClientRect();"
                       "view.dispatchEvent(new PointerEvent('pointermove',"
                       " {clientX: box.left + 4 * 35 + 2, clientY: box.top + 4 * 3 + 2}));"
                       "}, 10000);</script>",
                       read_text("r.html")));
    const char *page = dump_page("user.html");
    assert_contains(page, "style=\"width: 160px;\"");
    assert_contains(page, ">Pixel (35, 3)</h2>");
    assert_contains(page, "<th>Capture</th><td class=\"good\">0</td>");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_report_gives_the_verdict_and_keeps_names_as_text);
    tcase_add_test(tests, the_report_zooms_and_follows_the_pointer);
}
