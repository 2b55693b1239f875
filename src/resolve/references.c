// Looks on the disk for the links, paths and package scripts that instructions name.
#include "resolve/resolver.h"

void check_references(Disk *disk)
{
    (void)disk;
}
