// .skillpack, the format shared with Skillporter: skillpack.json and the skills' files in a
// gzip-compressed tar. Its bytes depend only on what is in a Pack.
#pragma once

#include "install/package.h"

typedef struct {
    Package package; // With no files if it is not bundled
    bool is_bundled;
    Str tree_hash;
    Strategy strategy;
    const Value *file_hashes;
    Strs harnesses; // Our ids, where we know them
} PackedSkill;

typedef struct {
    VEC(PackedSkill) skills; // In name order
    const Value *profiles;   // Name to text
    // Of one that was read:
    Str digest, scope;
    bool lists_targets; // The skills' harnesses were chosen, and are not just every reader
    Strs manifest_harnesses;
} Pack;

// Checks the archive, the names and the hashes.
bool pack_read(Installer *installer, Str path, Pack *pack);
// Fails unless the tree has the hashes that the pack gives for the skill.
bool pack_verify(Installer *installer, const PackedSkill *skill, const Tree *tree);
bool pack_write(Installer *installer, const Pack *pack, Str *bytes);
bool pack_save(Installer *installer, Str path, Str bytes);

// Takes what a pack would hold of a copy. Links that lead out stay, to be refused.
Tree packable_tree(const Installer *installer, const InventorySkill *skill, const SkillCopy *copy);
// Files such as .env, which are left out with a word to the user.
bool is_sensitive_name(Str name);
