#include "cli/commands.h"
#include "cli/golden/pairs.h"

#include <string.h>

static const command_help HELP = {
    .name = "sconce golden",
    .usage = "check|update FRAMES|SCENES_DIR GOLDEN_DIR",
    .about =
        "FRAMES is a game's exported frame, or a folder of them. 'update' keeps each one's\n"
        "lighting in GOLDEN_DIR/NAME/. 'check' passes if the lighting is as it was, on any\n"
        "driver and whatever became of the art, and otherwise says what changed.\n"
        "\n"
        "For a folder of scenes, it holds each stage exactly to GOLDEN_DIR/NAME.STAGE.png, or\n"
        "NAME@TIME.STAGE.png for each of a scene's \"golden_times\".\n"
        "\n"
        "Only 'update' writes goldens, and only those that changed.\n",
    .examples = "  sconce golden update frames goldens\n"
                "  sconce golden check frames goldens --report report.html\n"
                "  sconce golden check scenes golden --failures build/failures\n",
    .least_operands = 3,
    .most_operands = 3};

static exit_status run_for_frames(const golden_request *asked) {
    if (asked->update && (asked->report || asked->junit))
        return TROUBLE("--report and --junit go with 'check'");
    if (!asked->update && asked->unverified)
        return TROUBLE("--unverified goes with 'update'");
    return keep_goldens_of_frames(asked);
}

exit_status run_golden(int argc, char **argv) {
    golden_request asked = {
        .failures = "golden-failures", .given = no_scene_flags(), .min_judged = NAN};
    const flag flags[] = {
        {"report", "OUT.html", &AS_OUTPUT, &asked.report,
         "write a page of what changed in the frames"},
        {"junit", "OUT.xml", &AS_OUTPUT, &asked.junit, "write the same for a CI service"},
        {"min-judged", "PERCENT", &AS_PERCENT, &asked.min_judged,
         "a frame must have this share of lit pixels judged (default 50)"},
        {"unverified", NULL, &AS_SWITCH, &asked.unverified,
         "let update accept a frame that fails verify"},
        {"failures", "DIR", &AS_DESTINATION, &asked.failures,
         "where scenes' failures are drawn (default golden-failures)"},
        SHARD_FLAG(&asked.part, "frames or scenes"),
        STRICT_FLAG(&asked.strict),
        SCENE_FLAGS(&asked.given),
        JSON_FLAG(&asked.json),
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    asked.update = strcmp(operands[0], "update") == 0;
    asked.source = operands[1];
    asked.goldens = operands[2];
    if (!asked.update && strcmp(operands[0], "check") != 0)
        return TROUBLE("expected 'check' or 'update', got '%s'", operands[0]);
    const source_kind kind = kind_of_source(&asked);
    const bool has_frame_flags =
        asked.report || asked.junit || asked.unverified || !isnan(asked.min_judged);
    if (kind == SOURCE_UNREADABLE)
        return STATUS_TROUBLE;
    if (kind == SOURCE_SCENES && has_frame_flags)
        return TROUBLE(
            "%s holds scenes; --report, --junit, --min-judged and --unverified go with a "
            "game's frames",
            asked.source);
    return kind == SOURCE_FRAMES || has_frame_flags ? run_for_frames(&asked)
                                                    : keep_goldens_of_scenes(&asked);
}
