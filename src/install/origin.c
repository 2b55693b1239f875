// Parses the forms of a source. Whatever starts like a path, or exists as one, is local; a URL is
// git's; and OWNER/REPO is GitHub's.
#include "install/origin.h"

#include "base/path.h"
#include "format/file_names.h"
#include "format/url.h"
#include "project/fields.h"

enum { LONGEST_REF = 201 };

// The rules of `git check-ref-format`, and nothing that git could take for an option.
bool is_valid_ref(Str ref)
{
    if (!ref.len || ref.len > LONGEST_REF || has_control_character(ref) || str_starts(ref, "-"))
        return false;
    if (str_any(ref, " ~^:?*[\\") || str_has(ref, "..") || str_has(ref, "@{") || str_is(ref, "@") ||
        str_ends(ref, ".") || str_ends(ref, "/"))
        return false;
    FOR_EACH_FIELD (part, ref, '/')
        if (!part.len || str_starts(part, ".") || str_ends(part, ".lock"))
            return false;
    return true;
}

const char *origin_kind_name(OriginKind kind)
{
    static const char *const names[] = {[ORIGIN_NONE] = "local",
                                        [ORIGIN_LOCAL] = "local",
                                        [ORIGIN_ARCHIVE] = "archive",
                                        [ORIGIN_GIT] = "git",
                                        [ORIGIN_GITHUB] = "github"};
    return names[kind];
}

Origin origin_none(Arena *arena, Str name)
{
    return (Origin){.kind = ORIGIN_NONE, .canonical = fmt(arena, "local:{}", name)};
}

Origin origin_of_folder(const InstallScope *scope, Str real_path)
{
    Origin origin = {.kind = ORIGIN_LOCAL, .canonical = real_path, .path = real_path};
    if (scope->level == LEVEL_PROJECT && path_within(real_path, scope->root))
        origin.canonical = fmt(scope->context->arena, "./{}", path_below(real_path, scope->root));
    return origin;
}

static Origin origin_of_path(const InstallScope *scope, Str path)
{
    const Overlay *overlay = scope->context->overlay;
    bool is_folder = file_kind(overlay, path) == FILE_FOLDER;
    if (!is_folder && str_is(path_name(path), "SKILL.md"))
        path = path_parent(path);
    Origin origin =
        origin_of_folder(scope, file_eventual_path(scope->context->arena, overlay, path));
    FOR_EACH_FIELD (suffix, S("*.zip *.skill *.tar *.tar.gz *.tgz"), ' ')
        if (!is_folder && name_matches(suffix, str_lower(scope->context->arena, path_name(path))))
            origin.kind = ORIGIN_ARCHIVE;
    return origin;
}

static Error unknown_form(void)
{
    return (Error){.cause = S("it is not a folder, an archive, a git URL or OWNER/REPO")};
}

static bool is_github_name(Str name)
{
    return str_all(name, ALNUM "._-") && !str_in(name, ". ..") && !str_starts(name, "-");
}

// Takes OWNER/REPO off the front of `rest`.
static bool take_repository(Arena *arena, Str *rest, Origin *origin)
{
    Str owner = str_cut(rest, '/');
    Str name = str_cut(rest, '/');
    str_eat_end(&name, ".git");
    if (!is_github_name(owner) || !is_github_name(name))
        return false;
    origin->kind = ORIGIN_GITHUB;
    origin->repository = fmt(arena, "{}/{}", owner, name);
    origin->url = origin->address = fmt(arena, "https://github.com/{}.git", origin->repository);
    return true;
}

static Str without_skill_file(Str path)
{
    if (str_is(path, "SKILL.md"))
        return S("");
    str_eat_end(&path, "/SKILL.md");
    return path;
}

static Error read_shorthand(Arena *arena, Str text, Origin *origin)
{
    size_t mark = str_span_not(text, "@#");
    origin->ref = str_skip(text, mark + 1);
    origin->subpath = without_skill_file(str_take(text, mark));
    return take_repository(arena, &origin->subpath, origin) ? (Error){0} : unknown_form();
}

// REF/PATH, as a web page's address has it. Only the repository knows where the ref ends.
static Error read_place(Arena *arena, Str place, bool is_file, Origin *origin)
{
    place = percent_decoded(arena, place);
    str_eat_end(&place, "/");
    if (is_file && !str_ends(place, "/SKILL.md"))
        return (Error){.cause = S("a link to a file must be to a SKILL.md")};
    if (!str_eat(&place, "refs/heads/"))
        str_eat(&place, "refs/tags/");
    origin->place = origin->subpath = without_skill_file(place);
    origin->ref = str_cut(&origin->subpath, '/');
    return (Error){0};
}

static Error read_github_url(Arena *arena, Url url, Origin *origin)
{
    const Error unknown = {
        .cause =
            S("a GitHub URL is that of a repository, a folder, a SKILL.md, a commit or a tag")};
    Str rest = str_skip(url.path, 1);
    if (!take_repository(arena, &rest, origin))
        return unknown;
    if (url.user.len)
        origin->address = fmt(arena, "https://{}@github.com/{}.git", url.user, origin->repository);
    if (str_eq_nocase(url.host, S("raw.githubusercontent.com")) || str_eat(&rest, "blob/") ||
        str_eat(&rest, "raw/"))
        return read_place(arena, rest, true, origin);
    if (!rest.len || str_eat(&rest, "tree/") || str_eat(&rest, "commit/") ||
        str_eat(&rest, "releases/tag/"))
        return read_place(arena, rest, false, origin);
    return unknown;
}

static Error read_address(Arena *arena, Str address, Origin *origin)
{
    Url url = url_parse(address);
    *origin = (Origin){.kind = ORIGIN_GIT, .address = address, .url = address};
    if (str_is(url.scheme, "https") &&
        str_in_nocase(url.host, "github.com www.github.com raw.githubusercontent.com"))
        return read_github_url(arena, url, origin);
    // Git would read a host of its own out of these, which a policy's patterns would not see.
    Str steps = str_swap(arena, fmt(arena, "{}/", percent_decoded(arena, address)), "?", '/');
    if (str_has(address, "\\") || str_has(steps, "/../"))
        return (Error){.cause = S("a git URL must not hold a backslash or '..'")};
    if (str_is(url.scheme, "file")) {
        if (url.host.len && !str_eq_nocase(url.host, S("localhost")))
            return (Error){.cause = S("a file: URL with a host is a UNC path")};
        origin->path = file_eventual_path(
            arena, ON_DISK, path_join(arena, S("/"), percent_decoded(arena, url.path)));
        origin->address = origin->url = fmt(arena, "file://{}", url.path);
    } else if (!is_scp_address(address)) {
        // An ssh user is part of the address, not a secret.
        Str user = str_is(url.scheme, "ssh") ? str_cut(&url.user, ':') : S("");
        Str host = fmt(arena, url.port.len ? "{}:{}" : "{}", url.host, url.port);
        origin->url =
            fmt(arena, "{}://{}{}{}{}", url.scheme, user, user.len ? "@" : "", host, url.path);
    }
    return (Error){0};
}

// GitLab's pages are REPOSITORY/-/tree/REF/PATH, on any host.
static Error read_typed_address(Arena *arena, Str text, Origin *origin)
{
    Str address = str_cut(&text, '#');
    Str path = str_starts(address, "http") ? url_parse(address).path : S("");
    size_t mark = str_find(path, S("/-/"));
    Str place = mark ? str_skip(path, mark) : S("");
    bool is_file = str_eat(&place, "/-/blob/");
    bool is_page = is_file || str_eat(&place, "/-/tree/");
    if (is_page)
        address = fmt(arena, "{}.git", str_take(address, (size_t)(path.ptr - address.ptr) + mark));
    Error error = read_address(arena, address, origin);
    if (is_page)
        TRY(error, read_place(arena, place, is_file, origin));
    // After a page's address, "#" names a line or a heading.
    if (text.len && !origin->place.len)
        origin->ref = text;
    return error;
}

// Whether `place` starts with that ref. If so, `subpath` is what follows.
static bool split_place(Str place, Str ref, Str *subpath)
{
    if (!ref.len || !str_eq(str_take(place, ref.len), ref) ||
        (place.len > ref.len && place.ptr[ref.len] != '/'))
        return false;
    *subpath = str_skip(place, ref.len + 1);
    return true;
}

static Error finish_git(Arena *arena, Str ref, Origin *origin)
{
    if (ref.len) {
        split_place(origin->place, ref, &origin->subpath);
        origin->ref = ref;
        origin->place = S("");
    }
    if (origin->ref.len && !is_valid_ref(origin->ref))
        return new_error(arena, "'{}' is not a valid ref", origin->ref);
    if (has_control_character(origin->subpath))
        return (Error){.cause = S("its subpath holds a control character")};
    FOR_EACH_FIELD (part, origin->subpath, '/')
        if (str_in_nocase(part, ".. .git"))
            return (Error){.cause = S("its subpath must stay inside the repository")};
    origin->subpath = str_skip(path_join(arena, S("/"), origin->subpath), 1);
    origin->canonical =
        fmt(arena, origin->subpath.len ? "{}#{}" : "{}", origin->url, origin->subpath);
    return (Error){0};
}

static Error read_any(const InstallScope *scope, Str text, Str folder, Origin *origin)
{
    Arena *arena = scope->context->arena;
    Str rest = text;
    if (str_eat(&rest, "github:"))
        return read_shorthand(arena, rest, origin);
    if (is_git_address(text))
        return read_typed_address(arena, text, origin);
    if (str_eat(&rest, "local:")) {
        *origin = origin_none(arena, rest);
        return is_safe_name(rest) ? (Error){0} : unknown_form();
    }
    if (str_eat(&rest, "~/"))
        folder = scope->context->home;
    Str path = path_join(arena, folder, rest);
    Origin local = origin_of_path(scope, path);
    bool is_path = is_one_of(text.ptr[0], ".~") || path_is_absolute(text) || !str_has(text, "/") ||
                   local.kind == ORIGIN_ARCHIVE || file_exists(scope->context->overlay, path) ||
                   !scope_may_reach(scope, path);
    if (!is_path && str_starts(text, "github.com/"))
        return read_typed_address(arena, fmt(arena, "https://{}", text), origin);
    if (!is_path)
        return read_shorthand(arena, text, origin);
    *origin = local;
    return (Error){0};
}

Error origin_parse(const InstallScope *scope, Str text, Str ref, Str folder, Origin *origin)
{
    *origin = (Origin){0};
    if (!text.len || has_control_character(text))
        return unknown_form();
    Error error = read_any(scope, text, folder, origin);
    if (origin_is_git(origin))
        return TRY(error, finish_git(scope->context->arena, ref, origin));
    if (!failed(error) && ref.len)
        error.cause = S("only a git source has a ref");
    return error;
}

Error origin_parse_canonical(const InstallScope *scope, Str text, Str ref, Origin *origin)
{
    if (!is_git_address(text) || has_control_character(text))
        return origin_parse(scope, text, S(""), scope->base, origin);
    Error error = read_address(scope->context->arena, str_cut(&text, '#'), origin);
    if (text.len)
        origin->subpath = text;
    return TRY(error, finish_git(scope->context->arena, ref, origin));
}

Error origin_set_ref(Arena *arena, Origin *origin, Str ref)
{
    return finish_git(arena, ref, origin);
}

Str origin_declared(Arena *arena, const Origin *origin)
{
    if (origin->kind == ORIGIN_GIT)
        return origin->url;
    if (origin->kind != ORIGIN_GITHUB)
        return origin->canonical;
    // Without the subpath, the skill is still found by its name.
    bool has_subpath = origin->subpath.len && !str_any(origin->subpath, "@#");
    return fmt(arena, has_subpath ? "github:{}/{}" : "github:{}", origin->repository,
               origin->subpath);
}

bool origin_covers(const Origin *declared, const Origin *locked)
{
    Str subpath = {0};
    if (split_place(declared->place, locked->ref, &subpath) && str_eq(declared->url, locked->url) &&
        str_eq(subpath, locked->subpath))
        return true;
    if (declared->kind != locked->kind || !str_eq(declared->ref, locked->ref))
        return false;
    if (declared->kind == ORIGIN_LOCAL)
        return path_within(locked->path, declared->path);
    return str_eq(declared->canonical, locked->canonical) ||
           (origin_is_git(declared) && str_eq(declared->canonical, locked->url));
}
