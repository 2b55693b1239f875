// The resolver's working state, shared by the files of this folder and by agents/.
#pragma once

#include "base/folder.h"
#include "base/path.h"
#include "model/rules/settings.h"
#include "resolve/ignored_paths.h"
#include "resolve/resolve.h"

typedef struct WorkTree WorkTree;

// What all agents share, so that nothing is read twice.
typedef struct {
    Loadout *loadout;
    const ResolveOptions *options;
    Folders folders;
    WorkTree *work_tree;   // See work_tree()
    IgnoredPaths *ignored; // Only under `lint`
    Map configs;           // Config, by syntax and path
    Map assets;            // Asset, by real path
    Map reported;          // Problems, so that each is recorded once
    Map fix_targets;       // What each suggested move would put at a path
    size_t edited_bytes;   // See may_edit()
} Disk;

typedef enum { TRUST_UNSET, TRUST_GIVEN, TRUST_REFUSED } TrustLevel;

typedef struct {
    TrustLevel level;
    Str file; // Where the agent records it
    Fix fix;
} Trust;

// One concrete path that a Place stands for.
typedef struct {
    Str path;
    Level level;
    Status status; // What everything found there inherits
    Str nested_in; // As in Item
    bool from_pattern;
} Location;

typedef VEC(Location) Locations;

typedef struct {
    const Value *value;
    Str file;
    Level level;
} Setting;

typedef VEC(Setting) Settings;

// One agent's resolution.
typedef struct {
    Arena *arena;
    const Context *context;
    const Overlay *overlay;
    Loadout *loadout;
    Disk *disk;
    Agent *agent;
    const Harness *harness;
    Str project_root; // By this agent's markers; empty if there is none
    Trust trust;
    Map instruction_paths;    // Those met so far
    size_t instruction_bytes; // Spent of a cap that they share
    Map instructions_sent;    // The first Item, by what makes a later file a repeat
    Items blockers;           // Those that can keep a later file from being read
    Map indexes;              // See cached_index()
    Map fault_tallies;        // See add_fault()
    Settings layers;          // The settings files in force, weakest first
} Resolver;

typedef VEC(Resolver *) Resolvers;

// With an empty Loadout.
Disk *disk_new(const Context *context, const ResolveOptions *options);
// All the stages, on a new one.
Loadout *resolve_disk(Disk *disk);
Resolver *resolver_new(Disk *disk, Loadout *loadout, const Harness *harness);
// For a question about one agent's paths or settings, outside resolve().
Resolver *resolver_alone(const Context *context, Str root, const Harness *harness);

// What the table cannot say. Each is optional, and lives in agents/<id>.c.
struct Quirks {
    Str (*project_sign)(Resolver *r); // A file that shows its use, though it is no marker
    Trust (*trust)(Resolver *r);      // Sees the user's settings, not the project's
    TrustLevel (*trust_in)(Resolver *r, Str folder); // Where it is not one answer for the project
    void (*before_source)(Resolver *r, const Source *source);
    void (*add_plugins)(Resolver *r); // After the sources, before the server files
    // Adds a plugin from an author's folder, or returns false if the agent does not take its
    // manifest.
    bool (*add_published)(Resolver *r, Plugin draft, Setting entry);
    void (*judge)(Resolver *r, Item *item); // After the switches
    void (*before_contest)(Resolver *r);
    void (*after_contest)(Resolver *r);
    void (*listing_terms)(Resolver *r,
                          ListingTerms *terms); // Its `window` is set if the user gave one
    Status (*admit_import)(Resolver *r, const Item *importer, Str path);
};

// places.c

// The locations that exist, in the order that the agent tries them.
Locations find_locations(Resolver *r, const Place *place);
// The same for one folder below the starting one, without a climb.
Locations find_locations_in(Resolver *r, const Place *place, Str folder);
// The paths of a place, with the further names that a setting gives.
Strs place_paths(Resolver *r, const Place *place);
// One "~/" or "/etc/" path after the agent's variables; empty if that level is left out.
Str locate(Resolver *r, const char *path);
// A path from a settings file, which may start with "~/".
Str locate_written(Resolver *r, Str path, Str relative_to);

// These report a folder that may not be looked into, so that it does not pass for an empty one.
bool path_is_there(Resolver *r, Str path); // Even as a broken link
const Folder *list_folder(Resolver *r, Str path);

// Any of a space-separated list.
bool variable_is_on(const Resolver *r, const char *names);
// The project root, or else the starting folder.
Str project_folder(const Resolver *r);
// For what lies in `folder`; if that is empty, for the project as a whole.
Status trust_status(Resolver *r, TrustNeed need, Str folder);

// settings.c

const Config *read_config(Resolver *r, Str path, Syntax syntax);
// A JSON file of the agent's own, or NULL. A malformed one is reported.
const Value *read_state(Resolver *r, Str path);
void load_settings(Resolver *r);
// Once all that the settings may name is known.
void judge_settings(Resolver *r);
// Follows a dotted key in which $name and $project stand for one key each. $folder is a $name that
// is a path, on Windows with backslashes and in any case.
const Value *setting_look_up(Resolver *r, const Value *value, const char *key, Str name);
// One part of such a key, filled in if it is $project, or $project_small_drive: that with c: for
// C:.
Str with_project_key(Resolver *r, Str part);
Setting find_setting(Resolver *r, const char *key, Str name);   // The strongest.
Settings find_settings(Resolver *r, const char *key, Str name); // All, weakest first.
const Value *setting_value(Resolver *r, const char *key);       // The strongest; NULL if none.
size_t count_setting(Resolver *r, const char *key, size_t otherwise);

// A setting can have an entry for each of thousands of skills, so these ask an index of it.
typedef void *IndexBuilder(Resolver *r, const void *subject);
// What `build` made of `subject` when it was first asked.
void *cached_index(Resolver *r, const void *subject, IndexBuilder *build);
const Value *setting_member(Resolver *r, const Value *map, Str key);
// The same where the keys are paths. On Windows, case and the kind of slash do not matter.
const Value *folder_member(Resolver *r, const Value *map, Str folder);
bool setting_lists(Resolver *r, const Value *list, Str text, ListMatch match);

// switches.c

void apply_switches(Resolver *r, Item *item);

// items.c

Item *add_item(Resolver *r, ItemKind kind, const Location *location, const Plugin *plugin);
void attach_asset(Resolver *r, Item *item, Str real_path);
// Takes on `status` if it is worse than the item's.
void item_demote(Item *item, Status status);
void item_turn_off(Resolver *r, Item *item, State state, Str setting, Str file);
void add_problem(Resolver *r, Problem problem);
// One that is no single agent's.
void add_shared_problem(Disk *disk, Problem problem);
// Whether to work out one more Edit to a file of these bytes, or to leave it at advice.
bool may_edit(Resolver *r, Str bytes);
Plugin *add_plugin(Resolver *r, Plugin plugin);
Location plugin_location(Resolver *r, const Plugin *plugin, Str relative_path);

// assets.c

Asset *asset_at(Disk *disk, Str real_path);
void load_asset(Arena *arena, const Overlay *overlay, Asset *asset);
size_t count_listing_tokens(Str name, Str description);
void load_assets(Disk *disk);
// Lists it among the assets, and among the skills if it is one.
void enlist_asset(Loadout *loadout, Asset *asset);

// instructions.c

bool follows_imports(const InstructionFile *rule, Str path);
// Whether this agent would find a file for any import of the one at `path`.
bool imports_a_file(Resolver *r, Str path);

// reading.c

// Whether a `paths` or `applyTo` value is narrower than "every file".
bool limits_to_paths(Arena *arena, const Value *patterns);

// The stages, in the order in which they run.

Resolvers choose_harnesses(Disk *disk);
void walk_source(Resolver *r, const Source *source, const Location *location, const Plugin *plugin);
void resolve_instructions(Resolver *r);
void add_published(Resolver *r, const struct Published *published);
void read_item(Resolver *r, Item *item);
void settle_skills(Resolver *r);
void contest_names(Resolver *r, Items strongest_first, Collision collision);
void resolve_servers(Resolver *r);
void plan_listing(Resolver *r);
void inspect_files(Disk *disk);
void check_references(Disk *disk);
void trace_provenance(Disk *disk);

// The same stages for `lint`, where nothing competes for a name.

void walk_skill_file(Resolver *r, const Source *source, const Location *root, Str path,
                     Str real_path);
// A command or a subagent.
void walk_single_file(Resolver *r, const Source *source, const Location *file);
void add_settings_file(Resolver *r, const SettingsFile *file, const Location *location);
// Sets `locked_as` and `in_skills_lock` of the part's skills.
void label_locked_copies(Disk *disk, const Loadout *part);

void add_mistaken_server_file(Resolver *r, const ServerFile *file, const Location *location);
// `runs_here` if its command has to exist on this machine.
void judge_server_entries(Resolver *r, bool runs_here);

// servers.c and instructions.c, for plugins

void add_server_file(Resolver *r, const ServerFile *file, const Location *location,
                     const Plugin *plugin);
void add_server_map(Resolver *r, const Value *servers, const Location *location,
                    const Plugin *plugin);
void add_instruction(Resolver *r, const InstructionFile *rule, const Location *location,
                     const Plugin *plugin);
