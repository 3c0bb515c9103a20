#include "cli/capture/steady_scripts.h"

#include "cli/capture/tree.h"

#include <ctype.h>
#include <stdlib.h>

typedef enum call_kind {
    PLAIN_CALL,
    CLOCK_CALL,      /* left alone in a script that loops on the clock, which would never end */
    GENERATOR_METHOD /* left alone in a game that has a method of that name itself */
} call_kind;

/* No replacement has a quote, since a script may be a string in a scene's file. */
static const struct rewrite {
    const char *call;
    const char *in_godot_3, *in_godot_4; /* NULL where it needs none */
    call_kind kind;
} REWRITES[] = {
    {"randomize()", "seed(randi())", "seed(randi())", PLAIN_CALL},
    {".randomize()", ".set_seed(randi())", ".set_seed(randi())", GENERATOR_METHOD},
    {"RandomNumberGenerator.new()", NULL, "SconceRandom.generator()", PLAIN_CALL},
    {"OS.get_ticks_msec()", "int(Engine.get_idle_frames() * 1e3 / 60)", NULL, CLOCK_CALL},
    {"OS.get_ticks_usec()", "int(Engine.get_idle_frames() * 1e6 / 60)", NULL, CLOCK_CALL},
    {"Time.get_ticks_msec()", "int(Engine.get_idle_frames() * 1e3 / 60)",
     "int(Engine.get_process_frames() * 1e3 / 60)", CLOCK_CALL},
    {"Time.get_ticks_usec()", "int(Engine.get_idle_frames() * 1e6 / 60)",
     "int(Engine.get_process_frames() * 1e6 / 60)", CLOCK_CALL},
    {0},
};

/* Godot 4 seeds each new generator from the clock. */
static const char SEEDED_GENERATOR[] =
    "class_name SconceRandom\n"
    "static func generator() -> RandomNumberGenerator:\n"
    "\tvar made: RandomNumberGenerator = RandomNumberGenerator.new()\n"
    "\tmade.seed = randi()\n"
    "\treturn made\n";

typedef struct steadying {
    const capture_session *session;
    bool defines_randomize;
    bool loops_on_the_clock; /* of the script in hand */
} steadying;

static bool may_hold_scripts(const char *name) {
    return has_suffix(name, ".gd") || has_suffix(name, ".tscn") || has_suffix(name, ".tres");
}

static bool loops_on_the_clock(const char *text) {
    for (const char *loop = text; (loop = strstr(loop, "while ")); loop++) {
        const char *clock = strstr(loop, "get_ticks_");
        if (!clock || clock < loop + strcspn(loop, "\n"))
            return clock != NULL;
    }
    return false;
}

/* Not the end of a longer name, a method of something else, or a definition. */
static bool starts_a_call(const char *text, const char *at) {
    static const char DEFINITION[] = "func ";
    const size_t before = (size_t)(at - text), length = strlen(DEFINITION);
    if (*at == '.' || before == 0)
        return true;
    return !isalnum((unsigned char)at[-1]) && !strchr("_.", at[-1]) &&
           !(before >= length && strncmp(at - length, DEFINITION, length) == 0);
}

static const char *replacement_by(const steadying *work, const struct rewrite *rewrite) {
    if ((rewrite->kind == CLOCK_CALL && work->loops_on_the_clock) ||
        (rewrite->kind == GENERATOR_METHOD && work->defines_randomize))
        return NULL;
    return work->session->engine == ENGINE_GODOT_4 ? rewrite->in_godot_4 : rewrite->in_godot_3;
}

static const struct rewrite *rewrite_at(const steadying *work, const char *text, const char *at) {
    for (const struct rewrite *rewrite = REWRITES; rewrite->call; rewrite++)
        if (*at == *rewrite->call && strncmp(at, rewrite->call, strlen(rewrite->call)) == 0 &&
            starts_a_call(text, at) && replacement_by(work, rewrite))
            return rewrite;
    return NULL;
}

/* Returns the size of the result, and writes it to `out` unless that is NULL. */
static size_t rewrite_calls(const steadying *work, const tree_file *file, char *out) {
    size_t size = 0;
    for (const char *at = file->bytes; at < file->bytes + file->size;) {
        const struct rewrite *rewrite = rewrite_at(work, file->bytes, at);
        const char *piece = rewrite ? replacement_by(work, rewrite) : at;
        const size_t length = rewrite ? strlen(piece) : 1;
        for (size_t i = 0; out && i < length; i++)
            out[size + i] = piece[i];
        size += length;
        at += rewrite ? strlen(rewrite->call) : 1;
    }
    return size;
}

static bool note_definitions(void *context, const tree_file *file) {
    steadying *work = context;
    work->defines_randomize |= strstr(file->bytes, "func randomize(") != NULL;
    return true;
}

static bool steady_file(void *context, const tree_file *file) {
    steadying *work = context;
    work->loops_on_the_clock = loops_on_the_clock(file->bytes);
    const size_t size = rewrite_calls(work, file, NULL);
    char *steady = calloc(size + 1, 1);
    if (!steady)
        return REFUSE("out of memory");
    rewrite_calls(work, file, steady);
    const bool written = strcmp(steady, file->bytes) == 0 ||
                         write_file_in(work->session->copy.text, file->name, steady, size);
    free(steady);
    return written;
}

bool steady_scripts(const capture_session *session) {
    steadying work = {.session = session};
    const char *copy = session->copy.text;
    return walk_tree(&(tree_walk){session, copy, may_hold_scripts, note_definitions, &work}) &&
           walk_tree(&(tree_walk){session, copy, may_hold_scripts, steady_file, &work}) &&
           (session->engine != ENGINE_GODOT_4 ||
            write_file_in(copy, "sconce_random.gd", SEEDED_GENERATOR, strlen(SEEDED_GENERATOR)));
}
