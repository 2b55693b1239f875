#include "render/page.h"

void write_managed(Page *page, const Result *result)
{
    (void)page;
    (void)result;
}
