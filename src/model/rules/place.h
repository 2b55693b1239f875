// Where an agent looks for files. resolve/places.c turns a Place into real paths.
#pragma once

#include "base/str.h"

// Which folders a relative path is tried in, starting from the one the agent is started in.
typedef enum {
    CLIMB_NONE,
    CLIMB_TO_ROOT,         // Up to the project root; nowhere if there is none
    CLIMB_TO_ROOT_OR_HOME, // The same, but with no root, up to the home folder
    CLIMB_TO_ROOT_OR_TOP,  // The same, but with no root, all the way
    CLIMB_TO_TOP,          // Past the project root
    CLIMB_ENDS,            // The starting folder and the project root
    CLIMB_BETWEEN,         // The folders between those two
    CLIMB_ROOT_ALONE,      // The project root, or else the starting folder
    CLIMB_ABOVE,           // Like CLIMB_TO_ROOT, without the starting folder
} Climb;

typedef enum { NEEDS_NOTHING, NEEDS_TRUST, NEEDS_NO_REFUSAL } TrustNeed;

// `paths` is a ';'-separated list of:
//   a/b      in the project          ~/a     in the home folder     /etc/a   machine-wide
//   $NAME/a  below each folder in that comma-separated variable
//   @a.b     each path in that setting
// /Program Files, /ProgramData, /HKLM, /HKCU and ~/AppData are Windows's: see model/windows.h.
// A path may hold * and ** to match files, and {slug} for the project path with dashes.
typedef struct {
    const char *paths;
    Climb climb;
    bool outermost_first;
    bool first_only;  // In each folder, the first path that exists hides the others
    bool reads_below; // Also in a subfolder, once the agent works on a file there
    TrustNeed needs;
    const char *unless;     // Variables that turn it off when set, space-separated
    bool user_setting;      // For @: a project's settings do not count, and "~" is not expanded
    bool strongest_setting; // For @: the strongest file's list replaces the others
    const char *more_names; // A setting with further file names, tried beside the last path
} Place;

// A variable that moves part of the home folder: `from` becomes $variable followed by `to`.
typedef struct {
    const char *variable, *from, *to;
    bool leaves_project_folder; // `from` is then read like any project's, if a climb reaches it
} Move;

// Whether a path of a Place lies in the project.
bool place_path_is_relative(Str path);

// Whether that is one of its paths, as written.
bool place_names(const Place *place, Str path);

// The folders in which desktop programs keep their data, on Linux, macOS and Windows.
#define IN_APP_DATA(path) \
    "~/.config/" path ";~/Library/Application Support/" path ";~/AppData/Roaming/" path
