// `fix`: works in rounds. Each takes the fixes that the latest state offers, lays as many as fit
// together over the disk, and checks the project again. So a thousand fixes cost one more scan, and
// a batch is halved only when it fails and nothing says which fix is to blame.
#include "check/fixable.h"
#include "ops/change_command.h"
#include "ops/fix_trial.h"
#include "ops/pipeline.h"

// Each trial is a scan, so a large set-up gets fewer.
enum { FEWEST_TRIALS = 16, MOST_TRIALS = 200, FILES_IN_ALL_TRIALS = 20000 };

typedef struct {
    Arena *arena;
    TrialState disk, now;
    Edits edits; // That lead from the one to the other
    Attempts passed;
    Map made; // The same, by made_key()
    Proposal proposal;
    Map asked;       // Fingerprints and keys; empty without a REF
    size_t choice;   // From 1; 0 for none
    Map refused;     // Attempt, by key
    size_t suspects; // How many of the next attempts hold the one that spoiled a batch
} Fixer;

static bool is_asked_for(const Fixer *f, const Finding *finding)
{
    return map_get(&f->asked, finding->fingerprint) ||
           map_get(&f->asked, finding_key(f->arena, finding));
}

static Fixes wanted_fixes(const Fixer *f, const Finding *finding)
{
    Fixes offered = offered_fixes(f->arena, finding);
    Fixes wanted = {0};
    bool is_choice = finding->choices.len > 0;
    if (f->asked.items.len && !is_asked_for(f, finding))
        return wanted;
    FOR_EACH (fix, offered) {
        bool is_picked = f->choice ? fix_index + 1 == f->choice : !is_choice;
        if (f->asked.items.len ? is_picked : fix.is_certain)
            PUSH(f->arena, wanted, fix);
    }
    return wanted;
}

// A finding may need several fixes, as for several agents or lines.
