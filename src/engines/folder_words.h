/* The words by which every exporter, in its own language, knows a frame's folder. */
#ifndef SCONCE_ENGINES_FOLDER_WORDS_H
#define SCONCE_ENGINES_FOLDER_WORDS_H

#define OWN_FILES_LIST "sconce.sha256"
#define LIST_HEADER "# What Sconce's exporter wrote here. It replaces only files that still match."
#define REFUSAL_MARKER "scene.json.refused"
#define MARKER_NOTE "Sconce's exporter removes this file once it has saved a whole frame."

#endif
