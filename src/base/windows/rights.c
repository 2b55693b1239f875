// Access lists, which stand for the permissions 0600 and 0700.
#include "base/windows/win32.h"

bool private_rights(PrivateRights *rights, bool is_folder)
{
    union {
        TOKEN_USER token;
        char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } user;
    DWORD size = 0;
    ACL *list = (ACL *)rights->list;
    SECURITY_DESCRIPTOR *descriptor = &rights->descriptor;
    DWORD inheritance = is_folder ? OBJECT_INHERIT_ACE | CONTAINER_INHERIT_ACE : 0;
    DWORD access = is_folder ? FILE_ALL_ACCESS : FILE_ALL_ACCESS & ~(DWORD)FILE_EXECUTE;
    rights->attributes = (SECURITY_ATTRIBUTES){.nLength = sizeof rights->attributes,
                                               .lpSecurityDescriptor = descriptor};
    return succeeded(
        GetTokenInformation(process_token(), TokenUser, &user, sizeof user, &size) &&
        InitializeAcl(list, sizeof rights->list, ACL_REVISION) &&
        AddAccessAllowedAceEx(list, ACL_REVISION, inheritance, access, user.token.User.Sid) &&
        InitializeSecurityDescriptor(descriptor, SECURITY_DESCRIPTOR_REVISION) &&
        SetSecurityDescriptorOwner(descriptor, &((ACCESS_ALLOWED_ACE *)(list + 1))->SidStart,
                                   FALSE) &&
        SetSecurityDescriptorDacl(descriptor, TRUE, list, FALSE) &&
        SetSecurityDescriptorControl(descriptor, SE_DACL_PROTECTED, SE_DACL_PROTECTED));
}

// NULL unless the file's list has one of those flags.
static SECURITY_DESCRIPTOR *rights_with(Arena *arena, const wchar_t *file, unsigned flags)
{
    DWORD size = 0;
    GetFileSecurityW(file, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    SECURITY_DESCRIPTOR *descriptor = arena_alloc(arena, 1, size + sizeof *descriptor);
    if (!GetFileSecurityW(file, DACL_SECURITY_INFORMATION, descriptor, size, &size))
        return NULL;
    return descriptor->Control & flags ? descriptor : NULL;
}

void pass_on_rights(const wchar_t *replaced, const wchar_t *file)
{
    Arena scratch = {0};
    SECURITY_DESCRIPTOR *old =
        rights_with(&scratch, replaced, SE_DACL_PROTECTED | SE_DACL_AUTO_INHERITED);
    if (old && !rights_with(&scratch, file, SE_DACL_PROTECTED)) {
        // Without this, the list would stop following its folder's.
        if (old->Control & SE_DACL_AUTO_INHERITED)
            old->Control |= SE_DACL_AUTO_INHERIT_REQ;
        SetFileSecurityW(file, DACL_SECURITY_INFORMATION, old);
    }
    arena_free(&scratch);
}
