/* Keys for scene_with that the reader refuses, for its own suite and for the schema's. */
#ifndef SCONCE_TESTS_SCENE_MISTAKES_H
#define SCONCE_TESTS_SCENE_MISTAKES_H

typedef struct mistake {
    const char *keys, *message;
} mistake;

#define LIGHT(keys) "'lights': [{'position': [0, 0], 'radius': 1, " keys "}]"
#define SPRITE(keys) "'diffuse': [{'type': 'sprite', 'image': 'sheet.png', " keys "}]"
#define TILEMAP(keys) "'diffuse': [{'type': 'tilemap', 'image': 'sheet.png', " keys "}]"
#define OCCLUDER(keys) "'occluders': [{" keys "}]"
#define SOLID(keys) TILEMAP("'tile_size': [2, 2], 'rows': [], 'occluder': {" keys "}")

/* Those that a schema can see. */
static const mistake MISTAKES_OF_FORM[] = {
    {"'ligths': []", "scene.json: ligths: unknown key; did you mean \"lights\"?"},
    {"'camera': {'fov': 1}",
     "camera.fov: unknown key; expected \"position\", \"offset\", \"zoom\" or \"rotation\""},
    {"'camera': {'$schema': 1}", "camera.$schema: unknown key"},
    {"'camera': []", "camera: expected an object, got a list of 0"},
    {"'camera': {'zoom': 0}", "camera.zoom: expected a number above 0, got 0"},
    {"'camera': {'offset': {'value': [0, 0]}}", "camera.offset: expected [x, y], got an object"},
    {"'version': 0", "version: expected a whole number of 1 or more"},
    {"'background': [255, 0, 0]", "background[0]: expected a number from 0 to 1, got 255"},
    {"'background': '#00000000'", "background: expected \"#rrggbb\" or [r, g, b]"},
    {"'ambient': '#fff'", "ambient: expected \"#rrggbb\" or [r, g, b], got \"#fff\""},
    {"'ambient': 'ffffff'", "ambient: expected \"#rrggbb\""},
    {"'ambient': [0, -1, 0]", "ambient[1]: expected a number of 0 or more, got -1"},
    {"'ambient': null", "ambient: expected \"#rrggbb\" or [r, g, b], got null"},
    {"'light_buffer': {'format': 'rgb9'}", "light_buffer.format: expected \"rgb8\", \"rgb4\""},
    {"'light_buffer': {'scale': 0}", "light_buffer.scale: expected a number above 0"},
    {"'light_buffer': {'dither': 1}", "light_buffer.dither: expected true or false, got 1"},
    {"'golden_times': [0, 1, 0.0]", "golden_times[2]: expected a time that is not yet in the list"},
    {"'lights': {}", "lights: expected a list, got an object"},
    {"'lights': [{'position': [0, 0]}]", "lights[0].radius: missing"},
    {"'lights': [{'position': {'x': 0, 'y': 0}, 'radius': 1}]", "expected [x, y], got an object"},
    {"'lights': [{'position': [0], 'radius': 1}]", "position: expected [x, y], got a list of 1"},
    {"'lights': [{'position': [0, 0], 'radius': '1'}]", "radius: expected a number of 0 or more"},
    {LIGHT("'colour': '#ffffff'"), "lights[0].colour: unknown key; did you mean \"color\"?"},
    {LIGHT("'name': 1"), "lights[0].name: expected a string"},
    {LIGHT("'attenuation': 0"), "lights[0].attenuation: expected a number above 0"},
    {LIGHT("'attenuation': 0"), "got 0; GPUs do not agree on 0 to the power 0"},
    {LIGHT("'intensity': {}"), "intensity: expected a track with either \"keys\" or \"value\""},
    {LIGHT("'intensity': {'value': 1, 'keys': [[0, 1]]}"), "either \"keys\" or \"value\""},
    {LIGHT("'intensity': {'keys': []}"), "intensity.keys: expected a list of one or more"},
    {LIGHT("'intensity': {'keys': [[0]]}"), "intensity.keys[0]: expected [time, value]"},
    {LIGHT("'intensity': {'keys': [[0, -1]]}"), "keys[0][1]: expected a number of 0 or more"},
    {LIGHT("'intensity': {'value': -1}"), "intensity.value: expected a number of 0 or more"},
    {LIGHT("'intensity': {'value': 1, 'ease': 'in'}"), "\"linear\", \"step\" or \"smooth\""},
    {LIGHT("'intensity': {'value': 1, 'flicker': 2}"), "flicker: expected a number from 0 to 1"},
    {LIGHT("'intensity': {'value': 1, 'rate': -1}"), "rate: expected a number of 0 or more"},
    {LIGHT("'intensity': {'value': 1, 'seed': 0.5}"), "seed: expected a whole number"},
    {"'diffuse': [{'image': 'sheet.png'}]", "diffuse[0].type: missing"},
    {"'diffuse': [{'type': 'text'}]", "type: expected \"tilemap\", \"sprite\" or \"tiled\""},
    {"'diffuse': [{'type': 'sprite', 'image': ''}]", "image: expected the path of a file"},
    {"'diffuse': [{'type': 'tiled'}]", "diffuse[0].map: missing"},
    {SPRITE("'rows': []"), "diffuse[0].rows: unknown key"},
    {SPRITE("'source': [0, 0, 1.5, 1]"), "source[2]: expected a whole number"},
    {SPRITE("'source': {'value': [0, 0, 1, 1], 'flicker': 1}"), "source.flicker: unknown key"},
    {SPRITE("'tint': {'keys': [[0, [1, 1, 1, 2]]]}"), "[0][1][3]: expected a number from 0 to 1"},
    {TILEMAP("'tile_size': [0, 2], 'rows': []"), "tile_size[0]: expected a whole number of 1"},
    {TILEMAP("'tile_size': [2, 2], 'rows': [1]"), "rows[0]: expected a list, got 1"},
    {TILEMAP("'tile_size': [2, 2], 'rows': [[-1]]"), "rows[0][0]: expected a whole number"},
    {TILEMAP("'tile_size': [2, 2], 'rows': [[4294967296]]"), "to 4294967295, got 4294967296"},
    {"'y_up': 1", "y_up: expected true or false"},
    {"'linear_light': 'srgb'", "linear_light: expected true or false"},
    {"'light_buffer': {'size': [0, 1]}", "light_buffer.size[0]: expected a whole number of 1"},
    {"'light_buffer': {'filter': 'cubic'}", "filter: expected \"linear\" or \"nearest\""},
    {"'light_buffer': {'blend': 'mix'}", "blend: expected \"add\", \"max\" or \"screen\""},
    {"'light_buffer': {'blend': 'max', 'dither': true}", "dither: this needs the blend \"add\""},
    {"'buffers': {'light': 'sheet.png'}", "buffers.light: unknown key"},
    {"'buffers': {'diffuse': 1}", "buffers.diffuse: expected the path of a file"},
    {"'verify': {'profile': 'none'}", "verify.profile: expected \"tight\", \"coarse\""},
    {"'verify': {'shadow_margin': -1}", "verify.shadow_margin: expected a number of 0 or more"},
    {"'verify': {'ignore': [0, 0, 1, 1]}", "verify.ignore[0]: expected [x, y, width, height]"},
    {"'verify': {'ignore': true}", "height], or the path of a mask, got true"},
    {LIGHT("'falloff': 1"), "lights[0].falloff: expected a string"},
    {LIGHT("'falloff': ''"), "lights[0].falloff: column 1"},
    {LIGHT("'filter': 'nearest'"), "lights[0].filter: this needs the light to have an \"image\""},
    {LIGHT("'source': [0, 0, 1, 1]"), "lights[0].source: this needs the light to have an"},
    {LIGHT("'stretch': [0, 0]"), "lights[0].stretch[0]: expected a number above 0, got 0"},
    {LIGHT("'cone': 30"), "lights[0].cone: expected [inner, outer], got 30"},
    {LIGHT("'shadow': true"), "lights[0].shadow: expected a number from 0 to 1, got true"},
    {OCCLUDER("'faces': 'both'"), "occluders[0]: expected one of \"rect\", \"polygon\" and"},
    {OCCLUDER("'rect': [0, 0, 1, 1], 'line': [[0, 0], [1, 1]]"), "got 2 of them"},
    {OCCLUDER("'rect': [0, 0, 1]"), "occluders[0].rect: expected [x, y, width, height]"},
    {OCCLUDER("'polygon': [[0, 0], [1, 1]]"), "polygon: expected a list of three or more"},
    {OCCLUDER("'line': [[0, 0]]"), "line: expected a list of two or more"},
    {OCCLUDER("'line': [0, 0, 1, 1]"), "line[0]: expected [x, y], got 0"},
    {OCCLUDER("'line': [[0, 0], [1, 1]], 'faces': 'both'"), "faces: a line has no inside"},
    {OCCLUDER("'rect': [0, 0, 1, 1], 'faces': 'in'"), "\"both\", \"front\" or \"back\""},
    {SOLID("'faces': 'back'"), "diffuse[0].occluder.tiles: missing"},
    {SOLID("'tiles': 1"), "occluder.tiles: expected a list"},
    {SOLID("'tiles': [1, 0]"), "occluder.tiles[1]: expected a tile of 1 or more"},
};

#endif
