#include "report/lights.h"
#include "cli/commands.h"
#include "cli/old_pages.h"
#include "cli/scene_input.h"
#include "report/page.h"

#include <inttypes.h>

static const command_help HELP = {
    .name = "sconce lights",
    .usage = "FRAME [--report OUT.html]",
    .about = "Lists the lights of a game's frame, or of a scene, the dearest first: the pixels\n"
             "that each one's quad covers, how many of those it changes, and the occluders' edges\n"
             "in its reach. It names lights that do nothing, pictures that are mostly empty, and\n"
             "items near the engine's cap on lights.\n",
    .examples = "  sconce lights frames/cave\n"
                "  sconce lights scenes/dungeon.json --report lights.html\n",
    .least_operands = 1,
    .most_operands = 1};

static bool print_light(const sconce_frame *frame, const sconce_light_cost *cost) {
    json_t *name = report_light_name(frame, cost->light);
    char edges[24] = "-";
    if (cost->casts_shadows)
        snprintf(edges, sizeof edges, "%" PRId64, cost->edges);
    if (name)
        say("%5.1f%% %9" PRId64 " %9" PRId64 " %6s  %s", cost->cost_percent, cost->covered,
            cost->changed, edges, json_string_value(name));
    json_decref(name);
    return name != NULL;
}

static bool describe(const lights_report *report) {
    const sconce_light_costs *costs = report->costs;
    say("%s: %zu light%s; a pixel is under %.1f on average, and %d at most", report->scene,
        costs->light_count, plural((int64_t)costs->light_count), costs->mean_overdraw,
        costs->most_overdraw);
    if (costs->light_count > 0)
        say("%6s %9s %9s %6s  %s", "cost", "covers", "changes", "edges", "light");
    for (size_t i = 0; i < costs->light_count; i++)
        if (!print_light(report->frame, &costs->lights[i]))
            return false;
    json_t *advice = report_lights_advice(report);
    for (size_t i = 0; i < json_array_size(advice); i++)
        say("%s", json_string_value(json_array_get(advice, i)));
    json_decref(advice);
    return advice != NULL;
}

static exit_status present(const lights_report *report, const char *page, bool json) {
    sconce_error error;
    if (page && !report_lights_page(page, report, typed_command(), &error))
        return TROUBLE("%s", error.message);
    for (size_t i = 0; i < report->left_out_count; i++)
        warn("%s is not listed, since the exporter left it out",
             report->left_out[i].name ? report->left_out[i].name : "a light");
    if (json)
        return say_json(report_lights_json(report), STATUS_PASSED);
    return describe(report) ? STATUS_PASSED : TROUBLE("out of memory");
}

static exit_status measure(const scene_input *input, const char *page, bool json) {
    const sconce_verify_options notes = sconce_scene_verify_options(input->scene);
    lights_report report = {.scene = input->path,
                            .frame = input->frame,
                            .options = &input->flags->options,
                            .game = sconce_scene_game(input->scene),
                            .left_out = notes.left_out,
                            .left_out_count = notes.left_out_count};
    sconce_error error;
    sconce_light_costs *costs =
        sconce_light_costs_measure(report.frame, report.options, &report.game, &error);
    report.costs = costs;
    const exit_status status =
        costs ? present(&report, page, json) : TROUBLE("%s: %s", input->path, error.message);
    sconce_light_costs_free(costs);
    return status;
}

exit_status run_lights(int argc, char **argv) {
    scene_flags scene = no_scene_flags();
    const char *page = NULL;
    bool json = false;
    const flag flags[] = {
        {"report", "OUT.html", &AS_OUTPUT, &page, "write a page with a map of the overdraw"},
        SCENE_FLAGS(&scene),
        JSON_FLAG(&json),
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    if (page && !withdraw_old_page(page))
        return STATUS_TROUBLE;
    scene_input input;
    const exit_status status =
        open_scene(&input, operands[0], &scene) ? measure(&input, page, json) : STATUS_TROUBLE;
    close_scene(&input);
    return status;
}
