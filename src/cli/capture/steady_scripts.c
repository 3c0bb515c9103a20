#include "cli/capture/steady_scripts.h"

#include "cli/capture/tree.h"
#include "platform/hash.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

typedef enum call_kind {
    PLAIN_CALL,
    DRAW_CALL,       /* left alone in a script that has no stream of its own */
    CLOCK_CALL,      /* left alone in a script that loops on the clock, which would never end */
    GENERATOR_METHOD /* left alone in a game that has a method of that name itself */
} call_kind;

/* No replacement has a quote, since a script may be a string in a scene's file. An @ stands for the
 * script's own stream of random numbers, and is dropped if it has none. */
static const struct rewrite {
    const char *call;
    const char *in_godot_3, *in_godot_4; /* NULL where it needs none */
    call_kind kind;
} REWRITES[] = {
    {"randomize()", "seed(randi())", "seed(randi())", PLAIN_CALL},
    {".randomize()", ".set_seed(@randi())", ".set_seed(@randi())", GENERATOR_METHOD},
    {"RandomNumberGenerator.new()", NULL, "SconceRandom.generator(@randi())", PLAIN_CALL},
    {"randf(", "@randf(", "@randf(", DRAW_CALL},
    {"randi(", "@randi(", "@randi(", DRAW_CALL},
    {"rand_range(", "@randf_range(", NULL, DRAW_CALL},
    {"randfn(", NULL, "@randfn(", DRAW_CALL},
    {"randf_range(", NULL, "@randf_range(", DRAW_CALL},
    {"randi_range(", NULL, "@randi_range(", DRAW_CALL},
    {"OS.get_ticks_msec()", "int(Engine.get_idle_frames() * 1e3 / 60)", NULL, CLOCK_CALL},
    {"OS.get_ticks_usec()", "int(Engine.get_idle_frames() * 1e6 / 60)", NULL, CLOCK_CALL},
    {"Time.get_ticks_msec()", "int(Engine.get_idle_frames() * 1e3 / 60)",
     "int(Engine.get_process_frames() * 1e3 / 60)", CLOCK_CALL},
    {"Time.get_ticks_usec()", "int(Engine.get_idle_frames() * 1e6 / 60)",
     "int(Engine.get_process_frames() * 1e6 / 60)", CLOCK_CALL},
    {0},
};

/* If all scripts drew from one stream, a new call of randf() in an enemy would change how every
 * torch flickers. Godot 3 has no static variables, but lets a constant's contents change. */
static const char STREAMS_OF_GODOT_3[] = "const _streams = {}\n";
static const char STREAMS_OF_GODOT_4[] = "static var _streams: Dictionary = {}\n";
static const char RANDOM_FUNCTIONS[] =
    "static func of(key: int) -> RandomNumberGenerator:\n"
    "\tif not _streams.has(key):\n"
    "\t\t_streams[key] = generator(key)\n"
    "\treturn _streams[key]\n"
    "static func generator(start: int) -> RandomNumberGenerator:\n"
    "\tvar made: RandomNumberGenerator = RandomNumberGenerator.new()\n"
    "\tmade.seed = start\n"
    "\treturn made\n";

static const char DEFINITION[] = "func ";

typedef struct steadying {
    const capture_session *session;
    bool defines_randomize;
    bool needs_one_stream; /* it seeds that stream itself, or has its own randf() or the like */

    /* Of the script in hand. */
    bool loops_on_the_clock;
    char stream[64]; /* as what goes before a call, or "" */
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
    const size_t before = (size_t)(at - text), length = strlen(DEFINITION);
    if (*at == '.' || before == 0)
        return true;
    return !isalnum((unsigned char)at[-1]) && !strchr("_.", at[-1]) &&
           !(before >= length && strncmp(at - length, DEFINITION, length) == 0);
}

static bool calls(const char *text, const char *call) {
    for (const char *at = text; (at = strstr(at, call)); at++)
        if (starts_a_call(text, at))
            return true;
    return false;
}

static bool defines_a_draw(const char *text) {
    for (const char *at = text; (at = strstr(at, DEFINITION)); at++)
        for (const struct rewrite *rewrite = REWRITES; rewrite->call; rewrite++)
            if (rewrite->kind == DRAW_CALL &&
                strncmp(at + strlen(DEFINITION), rewrite->call, strlen(rewrite->call)) == 0)
                return true;
    return false;
}

/* The key is of the file's name alone, so that it may move to another folder. A scene's file gets
 * no stream, because a shader in it may have a function of the same name. */
static void choose_stream(steadying *work, const tree_file *file) {
    const char *name = file->name + folder_length(file->name);
    const uint64_t key = hash_with_text(HASH_START, name);
    *work->stream = '\0';
    if (!work->needs_one_stream && has_suffix(name, ".gd") &&
        !strstr(file->bytes, "extends RandomNumberGenerator"))
        snprintf(work->stream, sizeof work->stream, "SconceRandom.of(%" PRIu32 ").", (uint32_t)key);
}

static const char *replacement_by(const steadying *work, const struct rewrite *rewrite) {
    if ((rewrite->kind == CLOCK_CALL && work->loops_on_the_clock) ||
        (rewrite->kind == DRAW_CALL && !*work->stream) ||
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

/* Both return the size so far, and write to `out` unless that is NULL. */
static size_t append(char *out, size_t size, const char *piece, size_t length) {
    if (out)
        memcpy(out + size, piece, length);
    return size + length;
}

static size_t rewrite_calls(const steadying *work, const tree_file *file, char *out) {
    size_t size = 0;
    for (const char *at = file->bytes; at < file->bytes + file->size;) {
        const struct rewrite *rewrite = rewrite_at(work, file->bytes, at);
        if (!rewrite) {
            size = append(out, size, at++, 1);
            continue;
        }
        for (const char *next = replacement_by(work, rewrite); *next; next++)
            size = *next == '@' ? append(out, size, work->stream, strlen(work->stream))
                                : append(out, size, next, 1);
        at += strlen(rewrite->call);
    }
    return size;
}

static bool note_definitions(void *context, const tree_file *file) {
    steadying *work = context;
    work->defines_randomize |= strstr(file->bytes, "func randomize(") != NULL;
    work->needs_one_stream |= calls(file->bytes, "seed(") || defines_a_draw(file->bytes);
    return true;
}

static bool steady_file(void *context, const tree_file *file) {
    steadying *work = context;
    work->loops_on_the_clock = loops_on_the_clock(file->bytes);
    choose_stream(work, file);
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

static bool write_random_class(const capture_session *session) {
    char text[1024];
    snprintf(text, sizeof text, "class_name SconceRandom\n%s%s",
             session->engine == ENGINE_GODOT_4 ? STREAMS_OF_GODOT_4 : STREAMS_OF_GODOT_3,
             RANDOM_FUNCTIONS);
    return write_file_in(session->copy.text, "sconce_random.gd", text, strlen(text));
}

bool steady_scripts(const capture_session *session) {
    steadying work = {.session = session};
    const char *copy = session->copy.text;
    return walk_tree(&(tree_walk){session, copy, may_hold_scripts, note_definitions, &work}) &&
           walk_tree(&(tree_walk){session, copy, may_hold_scripts, steady_file, &work}) &&
           write_random_class(session);
}
